//! Who is calling. A gate stands before a whole service, so a new method cannot be left open.

use std::sync::Arc;
use std::time::Instant;

use flagfall_event::access::permissions::Capability;
use flagfall_event::{OrRefuse, Refusal};
use flagfall_proto::{EPOCH, JoinCode};
use flagfall_text::message;
use tonic::service::Interceptor;
use tonic::transport::server::TlsConnectInfo;
use tonic::{Request, Status};

use super::acceptor::Connection;
use super::{Shared, status};
use crate::api::Caller;
use crate::limits;

/// Whom the gate has let through.
pub(super) fn caller<T>(request: &Request<T>) -> Result<Caller, Status> {
    request
        .extensions()
        .get()
        .copied()
        .ok_or_else(|| Status::internal("the request passed no gate"))
}

#[derive(Clone)]
pub(super) struct Gate {
    shared: Shared,
    /// What a caller must be allowed in order to pass. `None`: it is open to the public.
    needs: Option<Capability>,
}

impl Gate {
    pub(super) fn new(shared: &Shared, needs: Option<Capability>) -> Self {
        Self { shared: shared.clone(), needs }
    }

    /// The caller, unless the gate is a public one.
    pub(super) fn admit<T>(&self, request: &Request<T>) -> Result<Option<Caller>, Status> {
        let connection = request.extensions().get::<TlsConnectInfo<Arc<Connection>>>();
        let connection = connection
            .ok_or_else(|| Status::internal("the request came through no acceptor"))?
            .get_ref();
        connection.note_call();
        let text = |key| request.metadata().get(key).and_then(|value| value.to_str().ok());
        let caller = match self.needs {
            None => self.admit_public(connection).map(|()| None),
            Some(capability) => {
                self.identify(connection, text("authorization")).and_then(|caller| {
                    self.shared.api.permit(caller, capability).map(|()| Some(caller))
                })
            }
        };
        let admitted = caller.and_then(|caller| {
            let seen = text(EPOCH).and_then(|epoch| epoch.parse().ok()).unwrap_or(0);
            let credential = caller.map(|caller| caller.credential);
            self.shared.api.failover.need_epoch(seen, credential).map(|()| caller)
        });
        admitted.map_err(|refusal| {
            // Ever more rarely, so that a flood cannot fill the log.
            let count = self.shared.api.event.writer.metrics.refused_calls.inc() + 1;
            if count < 100 || count.is_power_of_two() {
                tracing::info!(from = %connection.from, %refusal, "a call was turned away");
            }
            status(refusal)
        })
    }

    fn admit_public(&self, connection: &Connection) -> Result<(), Refusal> {
        if connection.secret.get().is_some()
            || self.shared.acceptor.public_calls.take(connection.from, Instant::now())
        {
            return Ok(());
        }
        let rate = limits::PUBLIC_CALLS.per_second;
        Err(Refusal::too_fast(message!(
            "a machine may make {rate} public calls a second; slow down"
        )))
    }

    fn identify(
        &self,
        connection: &Connection,
        authorization: Option<&str>,
    ) -> Result<Caller, Refusal> {
        let code =
            authorization.and_then(|value| value.strip_prefix("Bearer ")).ok_or_else(|| {
                Refusal::unknown_caller(
                    "this needs a join code, sent as `authorization: Bearer CODE`",
                )
            })?;
        let code = code.parse::<JoinCode>().or_refuse(Refusal::unknown_caller)?;
        let (snapshot, now) = (self.shared.api.event.writer.snapshot(), Instant::now());
        let (wrong_codes, is_issued) =
            (&self.shared.acceptor.wrong_codes, snapshot.has_issued(&code.secret));
        // A right guess must be refused too, or the limit would only change the message.
        let is_known = connection.secret.get() == Some(&code.secret)
            || (connection.from.is_loopback() && code.secret == self.shared.own_secret);
        if !wrong_codes.has_left(&connection.from, now) && !is_known {
            return Err(Refusal::too_fast(
                "too many wrong join codes have come from this machine; wait a minute",
            ));
        }
        if !is_issued {
            wrong_codes.spend(connection.from, 1, now);
        }
        let caller = self.shared.api.identify(code.secret)?;
        connection.recognise(code.secret);
        Ok(caller)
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
