use async_channel::{Receiver, Sender};

/// A result to come, of work that must not hold up a frame.
#[derive(Debug)]
pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    /// On a desktop, `work` gets a thread. In a browser it runs at once, until it has to wait.
    /// `wake` is called when the result is there.
    pub fn start<F: Future<Output = T> + 'static>(
        work: impl FnOnce() -> F + Send + 'static,
        wake: impl FnOnce() + Send + 'static,
    ) -> Self {
        let (sender, task) = Self::promised();
        super::spawn(async move || {
            if sender.try_send(work().await).is_ok() {
                wake();
            }
        });
        task
    }

    /// The sender is closed once nobody wants the result.
    pub(super) fn promised() -> (Sender<T>, Self) {
        let (sender, receiver) = async_channel::bounded(1);
        (sender, Self(receiver))
    }

    /// Gives the result, once.
    pub fn poll(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    /// `None` if the work broke down.
    pub async fn result(&self) -> Option<T> {
        self.0.recv().await.ok()
    }
}
