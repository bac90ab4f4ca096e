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
