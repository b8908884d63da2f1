//! A program's text stays text: it reaches no shell, and becomes neither a flag nor a path to write to.

use std::fs;

use crate::support::{files_in, guest, run};

#[test]
fn names_expressions_and_options_write_nothing() {
    let texts = ["$(touch made)", "`touch made`; touch made", "-omade", "-MFmade", "@flags", "../made", "x\n-omade"];
    for text in texts {
        let folder = tempfile::tempdir().unwrap();
        let (working, dump) = (folder.path().join("working"), folder.path().join("dump"));
        fs::create_dir(&working).and_then(|()| fs::write(working.join("flags"), "--version -omade")).unwrap();
        let mut command = guest("faults.c", "user_text");
        let results = run(command.current_dir(&working).env("TEXT", text).env("REDRTC_DUMP", &dump), "");
        // As a program name, header name, name expression, -I, -D, --pre-include, -Xptxas and a whole option.
        assert_eq!(results, "00600655", "{text}");
        let mut files = files_in(folder.path());
        files.retain(|file| !file.starts_with(&dump));
        assert_eq!(files, [working.join("flags")], "{text}");
    }
}
