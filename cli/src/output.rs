//! Writes files atomically: a failed or interrupted run leaves the old file as it was.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Replaces the file at `path`, or creates it.
pub fn write_file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut output = Output::file(path)?;
    let written = output.write_all(bytes.as_ref());
    written.with_context(|| format!("cannot write {}", path.display()))?;
    output.commit()
}

/// Refuses an output that would replace an input or another output.
pub fn ensure_apart<'a>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    outputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let mut taken: Vec<_> = inputs.into_iter().collect();
    for path in outputs {
        ensure!(
            !taken.iter().any(|other| is_same_file(path, other)),
            "{} is named twice; give each output a file of its own",
            path.display()
        );
        taken.push(path);
    }
    Ok(())
}

/// Whether writing one of the paths would replace the other.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    resolved(one).is_ok_and(|one| resolved(other).is_ok_and(|other| one == other))
}

/// Through a symbolic link, the target is what gets replaced.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path))
}

/// Where a command's result goes. A file appears under its name only at [`Output::commit`].
pub enum Output {
    Stream(Box<dyn Write + Send>),
    /// The draft has no name, so the system removes it however the run ends.
    Draft {
        draft: File,
        path: PathBuf,
    },
}

impl Output {
    /// The file at `path`, or standard output without one or for `-`.
    pub fn file_or_stdout(path: Option<&Path>) -> Result<Self> {
        match path.filter(|path| *path != Path::new("-")) {
            Some(path) => Self::file(path),
            None => Ok(Self::Stream(Box::new(io::stdout()))),
        }
    }

    /// Fails at once where the file cannot be written, so call it before any long work.
    pub fn file(path: &Path) -> Result<Self> {
        Self::draft_of(path).with_context(|| format!("cannot write {}", path.display()))
    }

    fn draft_of(path: &Path) -> Result<Self> {
        let existing = fs::metadata(path).ok();
        // Devices and named pipes cannot be replaced.
        if existing.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self::Stream(Box::new(File::create(path)?)));
        }
        let path = resolved(path)?;
        let folder = path.parent().context("it names no file")?;
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let is_read_only = existing.is_some_and(|old| old.permissions().readonly());
        ensure!(!is_read_only, "it is read-only");
        let draft = tempfile::tempfile_in(folder)?;
        Ok(Self::Draft { draft, path })
    }

    pub fn commit(self) -> Result<()> {
        match self {
            Self::Stream(mut stream) => Ok(stream.flush()?),
            Self::Draft { draft, path } => put_in_place(draft, &path)
                .with_context(|| format!("cannot write {}", path.display())),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(stream) => stream,
            Self::Draft { draft, .. } => draft,
        }
    }
}

/// Only a file with a name can be renamed, so the draft is first copied to one beside `path`.
fn put_in_place(mut draft: File, path: &Path) -> io::Result<()> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".softpedal-");
    let mut copy = builder.make_in(path.with_file_name(""), |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(path) {
        copy.as_file().set_permissions(old.permissions())?;
    }
    draft.rewind()?;
    io::copy(&mut draft, copy.as_file_mut())?;
    copy.as_file().sync_all()?;
    copy.persist(path)?;
    Ok(())
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
