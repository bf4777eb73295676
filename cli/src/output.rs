//! Writes files atomically: a failed or interrupted run leaves the old file as it was.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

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
    let mut taken: Vec<_> = inputs.into_iter().flat_map(|path| resolved(path)).collect();
    for path in outputs {
        let (place, name) = (resolved(path)?, path.display());
        ensure!(
            !taken.contains(&place),
            "{name} is named twice; give each output a file of its own"
        );
        taken.push(place);
    }
    Ok(())
}

/// Through a symbolic link, the target is what gets replaced.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path))
}

/// Where a command's result goes. A file appears under its name only at [`Output::commit`].
pub enum Output {
    Stream(Box<dyn Write + Send>),
    Draft { draft: NamedTempFile, path: PathBuf },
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
        let mut builder = tempfile::Builder::new();
        builder.prefix(".softpedal-");
        let draft = builder.make_in(folder, |name| File::create_new(name))?;
        if let Some(old) = existing {
            ensure!(!old.permissions().readonly(), "it is read-only");
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self::Draft { draft, path })
    }

    pub fn commit(self) -> Result<()> {
        match self {
            Self::Stream(mut stream) => Ok(stream.flush()?),
            Self::Draft { draft, path } => {
                let synced = draft.as_file().sync_all();
                let renamed = synced.and_then(|()| Ok(draft.persist(&path).map(drop)?));
                renamed.with_context(|| format!("cannot write {}", path.display()))
            }
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(stream) => stream,
            Self::Draft { draft, .. } => draft,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
