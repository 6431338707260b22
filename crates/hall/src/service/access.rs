//! Who is calling. A gate stands before a whole service, so a new method cannot be left open.

use std::sync::Arc;
use std::time::Instant;

use flagfall_event::OrRefuse;
use flagfall_proto::v1::Role;
use flagfall_proto::{EPOCH, JoinCode, Secret};
use flagfall_text::message;
use tonic::service::Interceptor;
use tonic::transport::server::TlsConnectInfo;
use tonic::{Request, Status};

use super::door::Visit;
use super::{Shared, status};
use crate::{Refusal, limits};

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
    shared: Shared,
    /// None: it is open to the public.
    roles: &'static [Role],
}

impl Gate {
    pub(super) fn new(shared: &Shared, roles: &'static [Role]) -> Self {
        Self { shared: shared.clone(), roles }
    }

    /// The caller, unless the gate is a public one.
    pub(super) fn admit<T>(&self, request: &Request<T>) -> Result<Option<Caller>, Status> {
        let visit = request.extensions().get::<TlsConnectInfo<Arc<Visit>>>();
        let visit =
            visit.ok_or_else(|| Status::internal("the request came through no door"))?.get_ref();
        visit.note_call();
        let text = |key| request.metadata().get(key).and_then(|value| value.to_str().ok());
        let caller = match self.roles {
            [] => self.admit_public(visit).map(|()| None),
            _ => self.identify(visit, text("authorization")).map(Some),
        };
        let admitted = caller.and_then(|caller| {
            let seen = text(EPOCH).and_then(|epoch| epoch.parse().ok()).unwrap_or(0);
            let credential = caller.map(|caller| caller.credential);
            self.shared.need_epoch(seen, credential).map(|()| caller)
        });
        admitted.map_err(|refusal| {
            // Ever more rarely, so that a flood cannot fill the log.
            let count = self.shared.writer.metrics.refused_calls.inc() + 1;
            if count < 100 || count.is_power_of_two() {
                tracing::info!(from = %visit.from, %refusal, "a call was turned away");
            }
            status(refusal)
        })
    }

    fn admit_public(&self, visit: &Visit) -> Result<(), Refusal> {
        if visit.secret.get().is_some()
            || self.shared.door.public_calls.take(visit.from, Instant::now())
        {
            return Ok(());
        }
        let rate = limits::PUBLIC_CALLS.per_second;
        Err(Refusal::too_fast(message!(
            "a machine may make {rate} public calls a second; slow down"
        )))
    }

    fn identify(&self, visit: &Visit, authorization: Option<&str>) -> Result<Caller, Refusal> {
        let code =
            authorization.and_then(|value| value.strip_prefix("Bearer ")).ok_or_else(|| {
                Refusal::unknown_caller(
                    "this needs a join code, sent as `authorization: Bearer CODE`",
                )
            })?;
        let code = code.parse::<JoinCode>().or_refuse(Refusal::unknown_caller)?;
        let (snapshot, now) = (self.shared.writer.snapshot(), Instant::now());
        let (wrong_codes, is_issued) =
            (&self.shared.door.wrong_codes, snapshot.has_issued(&code.secret));
        // A right guess must be refused too, or the limit would only change the message.
        let is_known = visit.secret.get() == Some(&code.secret)
            || (visit.from.is_loopback() && code.secret == self.shared.own_secret);
        if !wrong_codes.has_left(&visit.from, now) && !is_known {
            return Err(Refusal::too_fast(
                "too many wrong join codes have come from this machine; wait a minute",
            ));
        }
        if !is_issued {
            wrong_codes.spend(visit.from, 1, now);
        }
        let credential = snapshot.identify(&code.secret)?;
        visit.recognise(code.secret);
        if !self.roles.contains(&credential.role()) {
            let needed: Vec<_> = self.roles.iter().map(|role| format!("a {role}'s")).collect();
            return Err(Refusal::forbidden(message!(
                "this join code is a {}'s; this needs {}",
                credential.role(),
                needed.join(" or ")
            )));
        }
        Ok(Caller { credential: credential.id, secret: code.secret })
    }
}

impl Interceptor for Gate {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        if let Some(caller) = self.admit(&request)? {
            request.extensions_mut().insert(caller);
        }
        Ok(request)
    }
}
