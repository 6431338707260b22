//! Who is calling. A gate stands before a whole service, so a new method cannot be left open.

use flagfall_proto::v1::Role;
use flagfall_proto::{JoinCode, Secret};
use tonic::service::Interceptor;
use tonic::{Request, Status};

use crate::Refusal;
use crate::writer::Writer;

#[derive(Clone, Copy)]
pub(super) struct Caller {
    pub(super) credential: u32,
    pub(super) secret: Secret,
}

impl Caller {
    pub(super) fn of<T>(request: &Request<T>) -> Result<Self, Status> {
        request
            .extensions()
            .get()
            .copied()
            .ok_or_else(|| Status::internal("the request passed no gate"))
    }
}

#[derive(Clone)]
pub(super) struct Gate {
    writer: Writer,
    roles: [Role; 2],
}

impl Gate {
    pub(super) fn new(writer: Writer, roles: [Role; 2]) -> Self {
        Self { writer, roles }
    }

    fn admit(&self, authorization: Option<&str>) -> Result<Caller, Refusal> {
        let code =
            authorization.and_then(|value| value.strip_prefix("Bearer ")).ok_or_else(|| {
                Refusal::UnknownCaller(
                    "this needs a join code, sent as `authorization: Bearer CODE`".into(),
                )
            })?;
        let code =
            code.parse::<JoinCode>().map_err(|error| Refusal::UnknownCaller(error.to_string()))?;
        let snapshot = self.writer.snapshot();
        let credential = snapshot.identify(&code.secret)?;
        if !self.roles.contains(&credential.role()) {
            let (role, [first, second]) = (credential.role(), self.roles);
            return Err(Refusal::Forbidden(format!(
                "this join code is a {role}'s; this needs a {first}'s or a {second}'s"
            )));
        }
        Ok(Caller { credential: credential.id, secret: code.secret })
    }
}

impl Interceptor for Gate {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        let caller = self
            .admit(request.metadata().get("authorization").and_then(|value| value.to_str().ok()))?;
        request.extensions_mut().insert(caller);
        Ok(request)
    }
}
