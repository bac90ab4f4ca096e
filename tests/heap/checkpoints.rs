use std::fs;
use std::path::Path;
use std::time::Duration;

use impartial::heap::HeapTable;
use impartial::{Error, Limits};

const VERSION_1: &[u8] = include_bytes!("../data/version-1.checkpoint");

fn open(code: &str, path: &Path) -> Result<HeapTable, Error> {
    HeapTable::new(code.parse()?).with_checkpoint(path, Duration::from_secs(3600))
}

#[test]
fn a_path_that_names_no_file_is_refused_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let inside = |name| folder.path().join(name);
    for path in ["".into(), inside("nope/."), inside("nope/"), inside("nope/.."), inside(".")] {
        let table = HeapTable::new("0.6".parse().unwrap()).with_checkpoint(&path, Duration::ZERO);
        assert!(matches!(table, Err(Error::Checkpoint { .. })), "{path:?}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_version_1_file_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    fs::write(&path, VERSION_1).unwrap();
    let mut fresh = HeapTable::new("0.6".parse().unwrap());
    fresh.extend_to(99).unwrap();
    assert!(open("0.6", &path).unwrap().values().eq(fresh.values()));
}

#[test]
fn an_interrupted_run_resumes_to_the_same_values() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let mut table = open("0.6", &path).unwrap();
    while table.values().len() <= 30_000 {
        let _ = table.with_limits(Limits::new().with_steps(7001)).extend_to(30_000);
        table = open("0.6", &path).unwrap();
    }
    let mut fresh = HeapTable::new("0.6".parse().unwrap());
    fresh.extend_to(30_000).unwrap();
    assert!(table.values().eq(fresh.values()));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_damaged_foreign_or_newer_file_is_refused_and_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let refusal = |code: &str, bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        let error = open(code, &path).unwrap_err();
        assert!(
            matches!(error, Error::Checkpoint { .. }) && fs::read(&path).unwrap() == bytes,
            "{error}"
        );
        error.to_string()
    };
    let changed = |index: usize, bits: u8| {
        [&VERSION_1[..index], &[VERSION_1[index] ^ bits], &VERSION_1[index + 1..]].concat()
    };
    for index in 0..VERSION_1.len() {
        refusal("0.6", &VERSION_1[..index]);
        refusal("0.6", &changed(index, 1));
        refusal("0.6", &changed(index, 128));
    }
    assert!(refusal("0.6", &[VERSION_1, b"\n"].concat()).contains("damaged"));
    assert!(refusal("0.6", &changed(40, 128)).contains("heap 4 has an impossible value"));
    assert!(refusal("0.6", &changed(16, 3)).contains("version 2"));
    assert!(refusal("0.16", VERSION_1).contains("another game, \"0.6\""));
    assert!(refusal("0.6", b"my notes").contains("not a checkpoint"));
}

#[test]
fn a_failed_save_keeps_the_last_checkpoint_and_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    fs::write(&path, VERSION_1).unwrap();
    let mut table = open("0.6", &path).unwrap();
    fs::create_dir(folder.path().join("table.impartial-partial")).unwrap();
    assert!(matches!(table.extend_to(500), Err(Error::Checkpoint { .. })));
    assert_eq!((fs::read(&path).unwrap(), table.values().len()), (VERSION_1.to_vec(), 501));
    assert!(open("0.6", &folder.path().join("no/such")).is_err());
}

#[test]
fn many_writers_leave_the_file_whole_and_the_longest_table_in_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    std::thread::scope(|scope| {
        for writer in 0..4 {
            let path = &path;
            scope.spawn(move || {
                for last in (writer..400).step_by(4) {
                    open("0.6", path).unwrap().extend_to(last).unwrap();
                }
            });
        }
    });
    let mut slow = open("0.6", &path).unwrap();
    open("0.6", &path).unwrap().extend_to(900).unwrap();
    slow.extend_to(600).unwrap();
    assert_eq!(open("0.6", &path).unwrap().values().len(), 901);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn what_a_killed_run_left_behind_is_removed() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["table.impartial-partial", "table.impartial-partial-1f", "table.notes"] {
        fs::write(folder.path().join(name), "x").unwrap();
    }
    open("0.6", &folder.path().join("table")).unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_save_keeps_links_and_permissions() {
    use std::os::unix::fs::{symlink, PermissionsExt};

    let folder = tempfile::tempdir().unwrap();
    let [first, second, target] =
        ["first", "second", "target"].map(|name| folder.path().join(name));
    symlink("second", &first).unwrap();
    symlink("target", &second).unwrap();
    let mut table = open("0.6", &first).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o660)).unwrap();
    table.extend_to(50).unwrap();
    assert!(first.is_symlink() && second.is_symlink());
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o660);
    assert_eq!(open("0.6", &target).unwrap().values().len(), 51);
}

#[test]
fn a_read_only_checkpoint_answers_what_it_has_and_fails_alike_beyond() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    fs::write(&path, VERSION_1).unwrap();
    let writable = path.metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    let mut table = open("0.6", &path).unwrap();
    for _ in 0..2 {
        assert!(table.grundy(&99).is_ok());
        assert!(table.grundy(&200).unwrap_err().to_string().contains("read-only"));
        assert!(matches!(table.extend_to(200), Err(Error::Checkpoint { .. })));
    }
    assert_eq!(fs::read(&path).unwrap(), VERSION_1);
    fs::set_permissions(&path, writable).unwrap();
    assert!(table.grundy(&200).is_ok());
    assert_eq!(open("0.6", &path).unwrap().values().len(), 201);
}
