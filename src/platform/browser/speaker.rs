use tinyaudio::OutputDevice;

/// Plays mono sound until it is dropped.
pub struct Speaker(Option<OutputDevice>);

impl Speaker {
    /// `fill` is asked for samples from -1 to 1.
    pub fn open(sample_rate: u32, fill: impl FnMut(&mut [f32]) + Send + 'static) -> Self {
        // It is filled between frames, so it has to outlast a slow one.
        let params = tinyaudio::OutputDeviceParameters {
            sample_rate: sample_rate as usize,
            channels_count: 1,
            channel_sample_count: 2048,
        };
        Self(tinyaudio::run_output_device(params, fill).ok())
    }

    /// Whether it turned out that there is nothing to play on.
    pub fn is_missing(&self) -> bool {
        self.0.is_none()
    }
}
