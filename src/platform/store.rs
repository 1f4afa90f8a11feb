use std::fs::{self, File};
use std::io::{self, Read as _, Write as _};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use directories::{ProjectDirs, UserDirs};

/// Where work is kept, and where the files that a learner asks for are put.
#[derive(Clone, Debug)]
pub struct Store {
    data: PathBuf,
    downloads: PathBuf,
}

impl Store {
    /// Keeps everything in `folder`.
    pub fn at(folder: &Path) -> Self {
        Self { data: folder.to_owned(), downloads: folder.to_owned() }
    }

    /// The user's own data and download folders, if the system has a home for them.
    pub fn of_user() -> Option<Self> {
        let data = ProjectDirs::from("", "", "asteroids-lab")?.data_dir().to_owned();
        let user = UserDirs::new()?;
        let downloads = user.download_dir().unwrap_or(user.home_dir()).to_owned();
        Some(Self { data, downloads })
    }

    /// Where `name` is kept, for a message.
    pub fn locate(&self, name: &str) -> String {
        self.data.join(name).display().to_string()
    }

    /// At most the first `most_bytes` of `name`, or `None` if it was never written.
    pub fn read(&self, name: &str, most_bytes: usize) -> io::Result<Option<Vec<u8>>> {
        let file = match File::open(self.data.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => file?,
        };
        let mut bytes = Vec::new();
        file.take(most_bytes as u64).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    /// Replaces `name` in one step, so that a crash leaves the old file or the new one.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.data)?;
        write_atomically(&self.data.join(name), bytes)
    }

    /// Moves `name` out of the way, and says where it went.
    pub fn set_aside(&self, name: &str) -> io::Result<String> {
        let path = unused_path(&self.data, &format!("damaged-{name}"));
        fs::rename(self.data.join(name), &path)?;
        Ok(path.display().to_string())
    }

    /// Hands the learner a new file, and says where it is. It replaces no other.
    pub fn download(&self, name: &str, bytes: &[u8]) -> io::Result<String> {
        fs::create_dir_all(&self.downloads)?;
        let path = unused_path(&self.downloads, name);
        write_atomically(&path, bytes)?;
        Ok(path.display().to_string())
    }
}

fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// `run.csv`, or else `run-2.csv`, `run-3.csv` and so on.
fn unused_path(folder: &Path, name: &str) -> PathBuf {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let mut path = folder.join(name);
    let mut copy = 1;
    while path.exists() {
        copy += 1;
        path = folder.join(format!("{stem}-{copy}.{extension}"));
    }
    path
}
