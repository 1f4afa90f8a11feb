use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

type Failure = Box<dyn std::error::Error>;

/// Plays mono sound until it is dropped. The device is opened, fed and closed on other threads, so
/// a missing, slow or vanished one holds nothing up.
#[derive(Debug)]
pub struct Speaker {
    _open: Sender<()>,
    player: JoinHandle<()>,
}

impl Speaker {
    /// `fill` is asked for samples from -1 to 1.
    pub fn open(sample_rate: u32, fill: impl FnMut(&mut [f32]) + Send + 'static) -> Self {
        let (open, closed) = mpsc::channel();
        // The thread's early end is what reports a failure. Its cause is of no use to a player.
        Self { _open: open, player: thread::spawn(move || drop(play(sample_rate, fill, &closed))) }
    }

    /// Whether it turned out that there is nothing to play on.
    pub fn is_missing(&self) -> bool {
        self.player.is_finished()
    }
}

/// Speaks PulseAudio's own protocol, which PipeWire serves too, so building needs no audio headers.
#[cfg(target_os = "linux")]
fn play(
    sample_rate: u32,
    mut fill: impl FnMut(&mut [f32]) + Send + 'static,
    closed: &Receiver<()>,
) -> Result<(), Failure> {
    use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
    use pulseaudio::protocol::{self, ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
    use pulseaudio::{AsPlaybackSource as _, Client};

    const UNSET: u32 = u32::MAX;
    let params = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 1, sample_rate },
        channel_map: ChannelMap::mono(),
        sink_name: Some(protocol::DEFAULT_SINK.to_owned()),
        // 40 ms. Left to itself, the server would buffer 2 s.
        buffer_attr: BufferAttr {
            target_length: sample_rate / 25 * 4,
            max_length: UNSET,
            pre_buffering: UNSET,
            minimum_request_length: UNSET,
            fragment_size: UNSET,
        },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let mut samples = Vec::new();
    let source = move |bytes: &mut [u8]| {
        samples.resize(bytes.len() / 4, 0.0);
        fill(&mut samples);
        bytes
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(&samples)
            .for_each(|(bytes, sample)| *bytes = sample.to_le_bytes());
        4 * samples.len()
    };
    let client = Client::from_env(c"Asteroids Lab")?;
    let _stream =
        pollster::block_on(client.create_playback_stream(params, source.as_playback_source()))?;
    closed.iter().count();
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn play(
    sample_rate: u32,
    mut fill: impl FnMut(&mut [f32]) + Send + 'static,
    closed: &Receiver<()>,
) -> Result<(), Failure> {
    // Not every device takes mono.
    let params = tinyaudio::OutputDeviceParameters {
        sample_rate: sample_rate as usize,
        channels_count: 2,
        channel_sample_count: 1024,
    };
    let mut samples = Vec::new();
    let _device = tinyaudio::run_output_device(params, move |stereo| {
        samples.resize(stereo.len() / 2, 0.0);
        fill(&mut samples);
        stereo.chunks_mut(2).zip(&samples).for_each(|(pair, &sample)| pair.fill(sample));
    })?;
    closed.iter().count();
    Ok(())
}
