use crate::support::Folder;

#[test]
fn wrong_arguments_exit_with_two() {
    let outcome = Folder::new().run("scroe").failed_with("Usage");
    assert_eq!(outcome.code, 2);
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let outcome = Folder::new().run(&format!("completions {shell}"));
        assert!(outcome.succeeded().stdout.contains("completions"));
    }
}
