//! From connections to requests. A secret and a size are judged before any body is read.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use http::header::{self, HeaderValue};
use http::{Method, StatusCode};
use http_body_util::{BodyExt as _, Full, LengthLimitError, Limited};
use hyper::body::{Body as _, Bytes, Incoming};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde::Serialize;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, timeout, timeout_at};

use super::Server;
use super::class::{Class, Shared};
use super::limits::Connections;
use crate::classroom::MAX_BYTES;
use crate::classroom::live::protocol::{
    Command, Fetch, Knock, LearnersLessons, Listen, PATHS, Refusal, Request, TeachersLessons, Tell,
    Watch,
};

type Response = http::Response<Full<Bytes>>;

/// For a request's head, and for a small body.
const PATIENCE: Duration = Duration::from_secs(10);
const PATIENCE_FOR_WORK: Duration = Duration::from_secs(25);
/// A request for news is answered after this long, even with none.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// After this a connection takes no new request, and after as long again it is dropped.
const CONNECTION_LIFE: Duration = Duration::from_secs(150);
const SMALL_BODY_BYTES: usize = 4 << 10;
const FOR_LEARNERS: &str = "api/learner/";

pub async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    let mut connections = Connections::default();
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        if let Some(place) = connections.admit(peer.ip()) {
            let shared = Arc::clone(&shared);
            tokio::spawn(async move {
                converse(stream, peer.ip(), &shared).await;
                drop(place);
            });
        }
    }
}

async fn converse(stream: TcpStream, peer: IpAddr, shared: &Arc<Shared>) {
    stream.set_nodelay(true).ok();
    let service = hyper::service::service_fn(|request| async move {
        Ok::<_, Infallible>(respond(request, peer, shared).await)
    });
    let mut builder = hyper::server::conn::http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(32 << 10);
    let mut connection = std::pin::pin!(builder.serve_connection(TokioIo::new(stream), service));
    if timeout(CONNECTION_LIFE, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        timeout(CONNECTION_LIFE, connection).await.ok();
    }
}

async fn respond(request: http::Request<Incoming>, peer: IpAddr, shared: &Arc<Shared>) -> Response {
    let path = request.uri().path().trim_start_matches('/').to_owned();
    let is_api = PATHS.contains(&path.as_str());
    let mut response = match *request.method() {
        Method::POST if is_api => match answer(&path, request, peer, shared).await {
            Ok(json) => reply(StatusCode::OK, json, "application/json"),
            Err(refusal) => {
                reply(status(&refusal), json(&refusal).unwrap_or_default(), "application/json")
            }
        },
        Method::OPTIONS if is_api => reply(StatusCode::NO_CONTENT, Bytes::new(), "text/plain"),
        Method::GET | Method::HEAD => match shared.site.as_ref().map(|site| site.file(&path)) {
            Some(Some((bytes, kind))) => reply(StatusCode::OK, bytes, kind),
            None if path.is_empty() => reply(
                StatusCode::SERVICE_UNAVAILABLE,
                Server::NO_SITE.into(),
                "text/plain; charset=utf-8",
            ),
            _ => reply(StatusCode::NOT_FOUND, "Not found".into(), "text/plain"),
        },
        _ => reply(StatusCode::NOT_FOUND, "Not found".into(), "text/plain"),
    };
    let headers = response.headers_mut();
    // A learner's page may have come from where the class was before. It needs its secret all the same. No
    // other page may try a code or act as the teacher, since each request needs a header that must be allowed.
    if is_api && path.starts_with(FOR_LEARNERS) {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
        headers.insert(
            header::ACCESS_CONTROL_ALLOW_HEADERS,
            HeaderValue::from_static("authorization, content-type"),
        );
        headers.insert(header::ACCESS_CONTROL_MAX_AGE, HeaderValue::from_static("3600"));
    }
    response
}

fn reply(status: StatusCode, body: Bytes, kind: &'static str) -> Response {
    // The page asks for its modules by their version.
    let is_a_module = kind == "application/octet-stream";
    let mut response = Response::new(Full::new(body));
    *response.status_mut() = status;
    for (name, value) in [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, if is_a_module { "max-age=2592000" } else { "no-store" }),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
        (header::REFERRER_POLICY, "no-referrer"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn status(refusal: &Refusal) -> StatusCode {
    match refusal {
        Refusal::Stranger
        | Refusal::WrongCode
        | Refusal::DoorClosed
        | Refusal::Full
        | Refusal::NameTaken
        | Refusal::Waiting(_)
        | Refusal::Removed => StatusCode::FORBIDDEN,
        Refusal::BadName | Refusal::Malformed => StatusCode::BAD_REQUEST,
        Refusal::TooFast => StatusCode::TOO_MANY_REQUESTS,
        Refusal::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Refusal::Unsaved => StatusCode::INSUFFICIENT_STORAGE,
        Refusal::Restarted => StatusCode::CONFLICT,
    }
}

fn json(value: &impl Serialize) -> Result<Bytes, Refusal> {
    serde_json::to_vec(value).map(Bytes::from).map_err(|_| Refusal::Malformed)
}

fn parse<R: Request>(body: &[u8]) -> Result<R, Refusal> {
    serde_json::from_slice(body).map_err(|_| Refusal::Malformed)
}

async fn answer(
    path: &str,
    request: http::Request<Incoming>,
    peer: IpAddr,
    shared: &Arc<Shared>,
) -> Result<Bytes, Refusal> {
    let bearer = request
        .headers()
        .get(header::AUTHORIZATION)
        .and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    let secret = bearer
        .filter(|secret| (32..=64).contains(&secret.len()))
        .ok_or(Refusal::Stranger)?
        .to_owned();
    let (most, patience) = match path {
        Tell::PATH | Command::PATH => (MAX_BYTES, PATIENCE_FOR_WORK),
        _ => (SMALL_BODY_BYTES, PATIENCE),
    };
    let declared = request.body().size_hint().lower().try_into().unwrap_or(usize::MAX);
    if path.starts_with(FOR_LEARNERS) {
        let fetched = if path == LearnersLessons::PATH {
            shared.class().lessons.for_learners.json.len()
        } else {
            0
        };
        shared.class().admit(
            &secret,
            if declared > most { 0 } else { declared.max(fetched.min(MAX_BYTES)) },
        )?;
    } else if path != Knock::PATH && !shared.class().is_the_teacher(&secret) {
        return Err(Refusal::Stranger);
    }
    if declared > most {
        return Err(Refusal::TooLarge);
    }
    let body = timeout(patience, Limited::new(request.into_body(), most).collect())
        .await
        .map_err(|_| Refusal::Malformed)?;
    let body = body
        .map_err(|error| {
            if error.is::<LengthLimitError>() { Refusal::TooLarge } else { Refusal::Malformed }
        })?
        .to_bytes();
    match path {
        Knock::PATH => {
            perform(shared, body, move |class, knock: Knock| class.knock(&knock, &secret, peer))
                .await
        }
        Listen::PATH => listen(&parse(&body)?, &secret, shared).await,
        Tell::PATH => {
            let bytes = body.len();
            perform(shared, body, move |class, tell: Tell| {
                // A body may come without its length, and the learner may have been removed while it came.
                let seat = if bytes > declared {
                    class.admit(&secret, bytes)
                } else {
                    class.seat_of(&secret)
                }?;
                class.tell(seat, tell, bytes)
            })
            .await
        }
        LearnersLessons::PATH => parse::<LearnersLessons>(&body)
            .map(|_| shared.class().lessons.for_learners.json.clone()),
        TeachersLessons::PATH => parse::<TeachersLessons>(&body)
            .map(|_| shared.class().lessons.for_teachers.json.clone()),
        Watch::PATH => watch(&parse(&body)?, shared).await,
        Fetch::PATH => perform(shared, body, |class, Fetch { seat }| class.work(seat)).await,
        _ => perform(shared, body, Class::command).await,
    }
}

/// Beside the connections, since a workbook takes a while to read and a disk to write.
async fn perform<R: Request + 'static>(
    shared: &Arc<Shared>,
    body: Bytes,
    work: impl FnOnce(&mut Class, R) -> Result<R::Reply, Refusal> + Send + 'static,
) -> Result<Bytes, Refusal> {
    let shared = Arc::clone(shared);
    let task = tokio::task::spawn_blocking(move || {
        let request = parse(&body)?;
        let reply = work(&mut shared.class(), request)?;
        json(&reply)
    });
    task.await.map_err(|_| Refusal::Malformed)?
}

/// A learner is here for as long as one of these lives. It is dropped with its connection.
struct Listener<'a>(&'a Shared, usize);

impl Drop for Listener<'_> {
    fn drop(&mut self) {
        let seat = &mut self.0.class().seats[self.1];
        seat.listeners -= 1;
        seat.last_asked = std::time::Instant::now();
    }
}

async fn listen(
    Listen { since }: &Listen,
    secret: &str,
    shared: &Shared,
) -> Result<Bytes, Refusal> {
    let (seat, mut news) = {
        let mut class = shared.class();
        let seat = class.seat_of(secret)?;
        class.seats[seat].listeners += 1;
        (seat, class.for_learners.subscribe())
    };
    let (_listener, deadline) = (Listener(shared, seat), Instant::now() + LONGEST_WAIT);
    while !shared.class().has_news_for(seat, since)
        && timeout_at(deadline, news.changed()).await.is_ok()
    {}
    let heard = {
        let class = shared.class();
        class.heard(class.seat_of(secret)?)
    };
    json(&heard)
}

async fn watch(Watch { since }: &Watch, shared: &Shared) -> Result<Bytes, Refusal> {
    let mut news = shared.class().for_teachers.subscribe();
    if shared.class().cursor == *since {
        timeout(LONGEST_WAIT, news.changed()).await.ok();
    }
    let seen = shared.class().seen(since);
    json(&seen)
}
