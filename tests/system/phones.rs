//! The phones' port, and the codes and links that lead to it. `tests/pages` has the pages themselves.

use std::net::{TcpListener, TcpStream};

use serde_json::json;

use crate::support::hall::Served;
use crate::support::phone::Phone;

fn free_address() -> String {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string()
}

fn invite(hall: &Served) -> String {
    hall.done("invite deputy Floor --phone").lines().next().unwrap().to_owned()
}

#[tokio::test]
async fn the_port_is_closed_until_a_phone_is_invited_and_open_again_after_a_restart() {
    let (mut hall, address) = (Served::unstarted(), free_address());
    hall.restart_with(&format!("--https {address}"));
    assert!(TcpStream::connect(&address).is_err());
    let phone = Phone::enrol(&invite(&hall), &hall.identity()).await;
    assert_eq!(phone.address, address);
    hall.done(&format!("admit '{}'", hall.column("phones", "shows")[0]));

    hall.restart_with(&format!("--https {address}"));
    assert_eq!(phone.again().await.call("admission", json!({})).await["role"], "deputy");
    hall.done("revoke Floor");
    hall.restart_with(&format!("--https {address}"));
    assert!(TcpStream::connect(&address).is_err());
}

#[test]
fn an_invitation_prints_an_address_on_loopback_and_its_code_and_needs_a_hall_that_serves() {
    let mut hall = Served::start();
    let printed = hall.done("invite deputy Floor --phone");
    assert!(printed.starts_with("https://127.0.0.1:") && printed.contains('▀'), "{printed}");
    hall.kill();
    hall.verb("invite deputy Desk --phone").fails(1, "no hall is serving this event");
}

#[tokio::test]
async fn an_organisers_own_certificate_is_shown_under_its_name() {
    let mut hall = Served::unstarted();
    let (folder, made) = (
        tempfile::tempdir().unwrap(),
        rcgen::generate_simple_self_signed(["hall.chess.example".to_owned()]).unwrap(),
    );
    let [certificate, key] =
        [("chain.pem", made.cert.pem()), ("key.pem", made.signing_key.serialize_pem())].map(
            |(name, pem)| {
                std::fs::write(folder.path().join(name), pem).unwrap();
                folder.path().join(name).display().to_string()
            },
        );
    let options = |key| {
        format!(
            "--https-certificate '{certificate}' --https-key '{key}' --https-name hall.chess.example"
        )
    };
    hall.on_folder(&format!(
        "serve --grpc 127.0.0.1:0 --http 127.0.0.1:0 {} --data",
        options(&certificate)
    ))
    .fails(3, "no private key");
    hall.restart_with(&options(&key));
    let phone = Phone::enrol(&invite(&hall), made.cert.pem().as_bytes()).await;
    assert!(phone.address.starts_with("hall.chess.example:"));
}

#[test]
fn slips_have_a_code_for_each_table_and_each_player_and_names_stay_text() {
    let hall = Served::in_play(4);
    hall.done("change-player 1 --name '<i>Ash</i>, Ada'");
    let written = |verb: &str| {
        let path = hall.path().join("slips.html");
        hall.done(&format!("{verb} '{}' --replace", path.display()));
        std::fs::read_to_string(path).unwrap()
    };
    let (tables, players) = (written("table-codes 1-2"), written("player-links"));
    assert_eq!([&tables, &players].map(|page| page.matches("<svg").count()), [2, 4]);
    assert!(
        tables.contains("Clock 2") && tables.contains("warns once") && !players.contains("<i>")
    );
    assert!(
        hall.column("player-links --site https://chess.example/open", "link")[0]
            .starts_with("https://chess.example/open/ask#")
    );
}
