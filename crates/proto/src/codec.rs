//! Protobuf on a gRPC stream, with buffers that start small.

use std::marker::PhantomData;

use prost::Message;
use tonic::codec::{BufferSettings, Codec};
use tonic_prost::{ProstCodec, ProstDecoder, ProstEncoder};

/// The size that a buffer starts at. tonic's 8 kB each way would be 32 MB for 2,000 boards.
const FIRST_BYTES: usize = 512;
/// How much of a stream is encoded before it is sent, as in tonic.
const BATCH_BYTES: usize = 32 << 10;

pub(crate) struct SmallBufferCodec<Out, In>(PhantomData<(Out, In)>);

impl<Out, In> Default for SmallBufferCodec<Out, In> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<Out: Message + 'static, In: Message + Default + 'static> Codec for SmallBufferCodec<Out, In> {
    type Encode = Out;
    type Decode = In;
    type Encoder = ProstEncoder<Out>;
    type Decoder = ProstDecoder<In>;

    fn encoder(&mut self) -> Self::Encoder {
        ProstCodec::<Out, In>::raw_encoder(BufferSettings::new(FIRST_BYTES, BATCH_BYTES))
    }

    fn decoder(&mut self) -> Self::Decoder {
        ProstCodec::<Out, In>::raw_decoder(BufferSettings::new(FIRST_BYTES, BATCH_BYTES))
    }
}
