//! Multicast DNS, between network namespaces that the test makes and that lead nowhere else.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use flagfall_proto::JoinCode;

use crate::support::bridge::{Bridge, Emulator};
use crate::support::hall::{Running, words};

const FLAGFALL: &str = env!("CARGO_BIN_EXE_flagfall");
/// 224.0.0.251, as the kernel lists it.
const MDNS_GROUP: &str = "FB0000E0";

/// A network namespace, which lasts as long as the process that holds it.
struct Machine(Running);

impl Machine {
    /// Two of them at 192.0.2.1 and 192.0.2.2, with a cable between.
    fn pair() -> Option<[Self; 2]> {
        let pair = || {
            let first = Self::held_by(Command::new("unshare").args(["--map-root-user", "--net"]))?;
            let second = Self::held_by(&mut first.command("unshare --net"))?;
            let peer = format!("peer name cable netns {}", second.0.0.id());
            first.run(&format!("ip link add name cable type veth {peer}"))?;
            for (machine, host) in [(&first, 1), (&second, 2)] {
                machine.run(&format!("ip address add 192.0.2.{host}/24 dev cable"))?;
                machine.run("ip link set cable up")?;
                machine.run("ip link set lo up")?;
            }
            Some([first, second])
        };
        pair().or_else(|| {
            let why = "skipped: a test of mDNS needs unshare, nsenter, ip and leave to use them\n";
            // Not through eprintln, which a test that passes keeps to itself.
            std::io::Write::write_all(&mut std::io::stderr(), why.as_bytes()).unwrap();
            None
        })
    }

    fn held_by(unshare: &mut Command) -> Option<Self> {
        let holder = unshare.args(["sh", "-c", "echo inside; exec cat"]).stdin(Stdio::piped());
        started(holder).map(Self)
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new("nsenter");
        let target = format!("--target {}", self.0.0.id());
        command.args(words(&format!("{target} --user --net --preserve-credentials {line}")));
        command
    }

    fn run(&self, line: &str) -> Option<()> {
        self.command(line).status().ok()?.success().then_some(())
    }

    fn flagfall(&self, arguments: &str) -> Command {
        self.command(&format!("'{FLAGFALL}' {arguments}"))
    }

    fn listens_for_mdns(&self) -> bool {
        let groups = std::fs::read_to_string(format!("/proc/{}/net/igmp", self.0.0.id()));
        groups.unwrap().contains(MDNS_GROUP)
    }

    /// A hall, and its chief's code.
    fn serve(&self, folder: &tempfile::TempDir, grpc: &str) -> (Running, JoinCode) {
        let options =
            format!("--data '{}' --grpc {grpc} --http 127.0.0.1:0", folder.path().display());
        let hall = started(self.flagfall(&format!("serve {options}")).env("RUST_LOG", "error"));
        let code = std::fs::read_to_string(folder.path().join("chief.code"));
        (hall.expect("the hall starts"), code.unwrap().parse().unwrap())
    }

    /// A bridge with one board.
    fn bridge(&self, code: &JoinCode) -> (Bridge, Emulator) {
        let board = Emulator::run(self.flagfall("emulate livechess --listen 127.0.0.1:0"));
        let bridge = self.flagfall(&format!("bridge --join {code} --livechess {}", board.address));
        (Bridge::run(bridge), board)
    }
}

/// The process, once it has printed a line.
fn started(command: &mut Command) -> Option<Running> {
    let mut process = Running(command.stdout(Stdio::piped()).spawn().ok()?);
    BufReader::new(process.0.stdout.as_mut()?).lines().next()?.ok()?;
    Some(process)
}

#[test]
fn a_bridge_finds_a_hall_that_is_not_where_its_code_says() {
    let Some([laptop, row]) = Machine::pair() else { return };
    let folder = tempfile::tempdir().unwrap();
    let (_hall, code) = laptop.serve(&folder, "0.0.0.0:7001");
    let (mut bridge, _board) = row.bridge(&code.at("192.0.2.1:7002"));
    bridge.logs("dgt-01001 has no table yet", 1);
    assert!(laptop.listens_for_mdns());
}

#[test]
fn on_loopback_neither_a_hall_nor_a_bridge_that_has_lost_it_uses_multicast() {
    let Some([laptop, _other]) = Machine::pair() else { return };
    let folder = tempfile::tempdir().unwrap();
    let (hall, code) = laptop.serve(&folder, "127.0.0.1:7001");
    let (mut bridge, _board) = laptop.bridge(&code);
    bridge.logs("dgt-01001 has no table yet", 1);
    assert!(!laptop.listens_for_mdns());
    drop(hall);
    bridge.logs("the hall is out of reach", 1);
    assert!(!laptop.listens_for_mdns());
}
