//! The hall as a front end has it, with no transport between.

use std::net::Ipv4Addr;

use flagfall_proto::JoinCode;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    Command, EventDetails, GetHistoryRequest, Invite, RefusalCode, Revoke, Role,
};

use super::{Api, Caller, Preview};
use crate::{Folder, Hall};

fn command(id: &str, action: Action) -> Command {
    Command { request_id: id.into(), action: Some(action), ..Default::default() }
}

fn rename() -> Command {
    command(
        "rename",
        Action::DescribeEvent(EventDetails { name: "Riverside".into(), ..Default::default() }),
    )
}

async fn invite(api: &Api, chief: Caller, role: Role) -> Caller {
    let invite = Invite { name: role.to_string(), role: role.into(), ..Default::default() };
    let done =
        api.execute(chief, command(&invite.name, Action::Invite(invite.clone())), None).await;
    api.identify(done.unwrap().receipt.join_code.parse::<JoinCode>().unwrap().secret).unwrap()
}

#[tokio::test]
async fn each_call_looks_up_its_caller_without_a_gate_before_it() {
    let directory = tempfile::tempdir().unwrap();
    let hall =
        Hall::open(&Folder::new(directory.path()), (Ipv4Addr::LOCALHOST, 0).into()).await.unwrap();
    let api = hall.api();
    let chief = api.identify(hall.chief_code().secret).unwrap();
    let (deputy, device) =
        (invite(api, chief, Role::Deputy).await, invite(api, chief, Role::Device).await);
    let mut updates = api.watch(deputy).await.unwrap();
    updates.next().await.unwrap();

    let effect = api.query(chief, Preview(rename())).await.unwrap();
    assert_eq!(effect.lines, ["Event: name Riverside (was none)"]);
    let revision = api.execute(chief, rename(), None).await.unwrap().receipt.revision;
    assert_eq!(updates.next().await.unwrap().revision, revision);
    let history = api.query(deputy, GetHistoryRequest::default()).await.unwrap();
    assert_eq!(history.entries[0].lines, effect.lines);

    let refusals = [
        api.execute(deputy, rename(), None).await.err(),
        api.query(deputy, Preview(rename())).await.err(),
        api.set_lichess_token(deputy, "token".into()).await.err(),
        api.query(device, GetHistoryRequest::default()).await.err(),
        api.watch(device).await.err(),
    ];
    assert_eq!(refusals.map(|it| it.map(|it| it.code)), [Some(RefusalCode::Forbidden); 5]);

    let revoke = command("revoke", Action::Revoke(Revoke { credential: deputy.credential }));
    api.execute(chief, revoke, None).await.unwrap();
    let refusals =
        [updates.next().await.err(), api.query(deputy, GetHistoryRequest::default()).await.err()];
    assert_eq!(refusals.map(|it| it.map(|it| it.code)), [Some(RefusalCode::UnknownCaller); 2]);
    hall.close().await;
}
