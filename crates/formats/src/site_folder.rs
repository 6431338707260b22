//! Telling whether a path lies where a public site is written, and so may be uploaded.

use std::fs;
use std::path::{self, Component, Path, PathBuf};

/// The file that marks a public site's folder, and says whose it is to fill and to tidy.
pub const SITE_MARK: &str = ".flagfall-site";

/// More links than this are a loop.
const MOST_LINKS: u32 = 40;

/// Where `path` leads through links and `..`, whether or not it exists yet.
pub fn resolve(path: &Path) -> PathBuf {
    let mut links_left = MOST_LINKS;
    follow(&path::absolute(path).unwrap_or_else(|_| path.to_owned()), &mut links_left)
}

fn follow(path: &Path, links_left: &mut u32) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            resolved.pop();
            continue;
        }
        let next = resolved.join(part);
        resolved = match (next.canonicalize(), fs::read_link(&next)) {
            (Ok(existing), _) => existing,
            (_, Ok(target)) if *links_left > 0 => {
                *links_left -= 1;
                follow(&resolved.join(target), links_left)
            }
            _ => next,
        };
    }
    resolved
}

/// Refuses a folder in any event's public site, or in `own_site`, which may be empty or yet to be made.
pub fn need_unpublished(folder: &Path, own_site: &str) -> Result<(), String> {
    let named = (!own_site.is_empty()).then(|| resolve(Path::new(own_site)));
    let is_a_site = |it: &&Path| it.join(SITE_MARK).exists() || named.as_deref() == Some(*it);
    match resolve(folder).ancestors().find(is_a_site) {
        Some(site) => Err(format!(
            "{} is the folder of a public site, and the hall's key and the players' details would \
             be uploaded with it; choose a folder outside it",
            site.display()
        )),
        None => Ok(()),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn no_spelling_of_a_path_hides_that_it_is_in_a_site() {
        let root = tempfile::tempdir().unwrap();
        let at = |path: &str| root.path().join(path);
        fs::create_dir_all(at("site/round")).unwrap();
        fs::write(at("site").join(SITE_MARK), "").unwrap();
        for (link, target) in [("link", "site/round"), ("dangling", "planned/x"), ("loop", "loop")]
        {
            symlink(target, at(link)).unwrap();
        }

        let folder = at("planned").display().to_string();

        for path in ["site", "site/new", "link", "link/..", "new/../site", "planned/x", "dangling"]
        {
            assert!(need_unpublished(&at(path), &folder).is_err(), "{path}");
        }
        for path in ["", "site/..", "site-2", "link/../../other", "loop"] {
            assert_eq!(need_unpublished(&at(path), &folder), Ok(()), "{path}");
        }
    }
}
