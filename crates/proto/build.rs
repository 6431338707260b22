//! Compiles the schemas with protox, so that building needs no protoc.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// A link to the workspace's folder, which a package carries as a copy.
const PACKAGED: &str = "schemas";
/// Git on Windows may check a link out as a plain file.
const IN_WORKSPACE: &str = "../../proto";
const GRPC_ONLY: &str = r#"#[cfg(feature = "grpc")]"#;

fn main() -> Result<(), Box<dyn Error>> {
    let schemas = if Path::new(PACKAGED).is_dir() { PACKAGED } else { IN_WORKSPACE };
    println!("cargo::rerun-if-changed={schemas}");
    let mut files = fs::read_dir(format!("{schemas}/flagfall/v1"))?
        .map(|entry| entry.map(|entry| entry.path()))
        .collect::<Result<Vec<_>, _>>()?;
    files.retain(|path| path.extension().is_some_and(|extension| extension == "proto"));
    files.sort();

    let mut compiler = protox::Compiler::new([schemas])?;
    compiler.include_source_info(true).include_imports(true).open_files(files)?;
    let descriptors = PathBuf::from(env::var("OUT_DIR")?).join("descriptors.bin");
    fs::write(descriptors, compiler.encode_file_descriptor_set())?;

    // Ordered maps encode the same way every time, which the store's checksums rely on.
    tonic_prost_build::configure()
        .btree_map(".")
        .client_mod_attribute(".", GRPC_ONLY)
        .server_mod_attribute(".", GRPC_ONLY)
        .codec_path("crate::codec::SmallBufferCodec")
        .compile_fds(compiler.file_descriptor_set())?;
    Ok(())
}
