//! Input without an end is refused by name, and within a cap on memory.

use std::process::Command;

const CAP_KIB: usize = 400 << 10;

#[test]
fn endless_input_is_refused_under_a_memory_cap() {
    for (source, options, message) in [
        ("yes | tr -d '\\n'", "", "limit of 2 MiB"),
        (
            "(echo 'id,text'; echo '1,\"open'; yes 2,more)",
            "",
            "never closes",
        ),
        (
            "yes a, | tr -d '\\n'",
            "--input-format csv",
            "limit of 2000 columns",
        ),
        (
            "yes [ | tr -d '\\n'",
            "--input-format json",
            "limit of 2 MiB",
        ),
        ("cat /dev/zero", "", "not a text file"),
        ("true", "--profile /dev/zero", "limit of 48 MiB"),
        ("true", "--pack /dev/zero", "limit of 64 MiB"),
    ] {
        let script = format!("ulimit -d {CAP_KIB} && {source} | timeout 60 \"$0\" score {options}");
        let output = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_softpedal")])
            // The stack of each thread counts towards the cap.
            .env("RAYON_NUM_THREADS", "2")
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && said.contains(message),
            "{script}: {said}"
        );
    }
}
