//! Writing a file so that a crash or a full disk leaves the old one whole.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Longer chains of symbolic links than this are taken for loops.
const MAX_LINKS: usize = 40;

/// Replaces or creates the file at `path` with what `write` produces, completely or not at all.
///
/// Symbolic links are followed, permissions are kept, and a read-only file is refused. A pipe or a
/// device, which has no content to lose, is written directly.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("route.txt");
/// sokobee::format::replace_file(&path, |out| out.write_all(b"rrdd"))?;
/// assert_eq!(std::fs::read(&path)?, b"rrdd");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let write_to = |file: &fs::File| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        out.flush()
    };
    let permissions = match fs::metadata(path) {
        Ok(old) if !old.is_file() => return write_to(&fs::File::options().write(true).open(path)?),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(old) => Some(old.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = follow_links(std::path::absolute(path)?);
    let folder = target.parent().unwrap_or(&target);
    // Opened here and not by `tempfile`, which would make a new file private to its owner.
    let draft = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    write_to(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    Ok(())
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(mut path: PathBuf) -> PathBuf {
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}
