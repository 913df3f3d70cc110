//! Starts the outside programs that `exec` commanders speak to. No other part of sandtable can.

use crate::commander::{Commander, Exec, Program, Recruiter, Wire};
use crate::game::Foul;
use crate::scenario::{Player, Scenario};
#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};
use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

/// The seconds that a program may take over one answer, unless its spec says otherwise.
const TIMEOUT: f64 = 10.0;
/// How long a program has to end by itself, once its input or output is closed.
const GRACE: Duration = Duration::from_secs(1);
/// How often a wait looks out for Ctrl-C.
const GLANCE: Duration = Duration::from_millis(50);
const LONGEST_LINE: u64 = 1 << 20;

pub(super) struct Launcher {
    program: Program,
    /// They run for as long as it lasts, though the commanders that speak to them come and go.
    started: Mutex<Vec<Shared>>,
}

impl Launcher {
    pub fn new(program: Program) -> Self {
        Launcher { program, started: Mutex::default() }
    }
}

type Shared = Arc<Mutex<Process>>;
type Running = (Program, Player, Weak<Mutex<Process>>);

thread_local! {
    /// A thread plays one campaign at a time, so one process for each seat serves all its variants and trainings.
    static RUNNING: RefCell<Vec<Running>> = RefCell::default();
}

impl Recruiter for Launcher {
    fn recruit(&self, scenario: &Scenario, seat: Player, _training: usize) -> Result<Box<dyn Commander>, Foul> {
        let program = &self.program;
        let process = RUNNING.with_borrow_mut(|running| {
            running.retain(|(.., process)| process.strong_count() > 0);
            let started = running.iter().find(|(other, other_seat, _)| (other, *other_seat) == (program, seat));
            if let Some(process) = started.and_then(|(.., process)| process.upgrade()) {
                return Ok::<Shared, Foul>(process);
            }
            let process = Arc::new(Mutex::new(Process::start(program)?));
            running.push((program.clone(), seat, Arc::downgrade(&process)));
            self.started.lock().unwrap_or_else(PoisonError::into_inner).push(process.clone());
            Ok(process)
        })?;
        Ok(Box::new(Exec::new(process, &program.command, scenario, seat)))
    }
}

impl Wire for Shared {
    fn exchange(&mut self, line: String) -> Result<String, String> {
        self.lock().unwrap_or_else(PoisonError::into_inner).exchange(line)
    }
}

struct Process {
    child: Child,
    /// A courier thread does the writing and reading, either of which a stuck program could block for ever.
    /// `None` once it has been stopped, after which its number may be another program's.
    requests: Option<Sender<String>>,
    replies: Receiver<io::Result<Vec<u8>>>,
    timeout: Duration,
}

impl Process {
    fn start(program: &Program) -> Result<Process, Foul> {
        let words = program.words().map_err(Foul::new)?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Ctrl-C is for sandtable alone, which then closes the program's input.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(|error| {
            let remedy = match &words[..] {
                [only] if only.contains(' ') => "The quotes make this one word. If it is several, leave them out.",
                _ => "Name a program on your PATH, or give its path. A script needs its interpreter first.",
            };
            Foul::new(format!("`{}` can't be started: {error}\n  {remedy}", words[0]))
        })?;
        let pipes = child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        let ((requests, to_send), (received, replies)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || carry(pipes, to_send, received));
        let timeout = Duration::from_secs_f64(program.timeout.unwrap_or(TIMEOUT));
        Ok(Process { child, requests: Some(requests), replies, timeout })
    }

    fn wait_for_end(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + GRACE;
        while self.is_running() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(2));
        }
        self.child.try_wait().ok().flatten()
    }

    /// Whether it is, or any program that it has started in turn.
    fn is_running(&mut self) -> bool {
        let is_running = matches!(self.child.try_wait(), Ok(None));
        #[cfg(unix)]
        let is_running = is_running || test_kill_process_group(Pid::from_child(&self.child)).is_ok();
        is_running
    }

    fn stop(&mut self, why: String) -> Result<String, String> {
        if self.requests.take().is_some() {
            self.kill();
        }
        Err(why)
    }

    /// Ends whatever [is running](Self::is_running).
    fn kill(&mut self) {
        if self.is_running() {
            #[cfg(unix)]
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}

impl Wire for Process {
    fn exchange(&mut self, line: String) -> Result<String, String> {
        // If the courier has gone, the reply says so.
        let _ = self.requests.as_ref().map(|requests| requests.send(line));
        let deadline = Instant::now() + self.timeout;
        loop {
            match self.replies.recv_timeout(GLANCE.min(self.timeout)) {
                Ok(Ok(reply)) if reply.len() as u64 >= LONGEST_LINE => {
                    return self.stop("answered with a line of over 1 MiB".into());
                }
                Ok(Ok(reply)) if !reply.is_empty() => return Ok(String::from_utf8_lossy(&reply).into()),
                Ok(_) | Err(RecvTimeoutError::Disconnected) => {
                    let how =
                        self.wait_for_end().map_or("closed its pipe".into(), |status| format!("ended ({status})"));
                    return self.stop(format!("{how} without an answer\n  Any message of its own is above."));
                }
                Err(RecvTimeoutError::Timeout) if crate::interrupt::requested() => {
                    return self.stop("was interrupted".into());
                }
                Err(RecvTimeoutError::Timeout) if Instant::now() >= deadline => {
                    return self.stop(format!(
                        "gave no answer in {} s\n  It must end each answer with a newline, and flush its output. \
                         If it is only slow, add `timeout=SECONDS` to its options.",
                        self.timeout.as_secs_f64()
                    ));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.requests.take().is_some() {
            self.wait_for_end();
            self.kill();
        }
    }
}

/// Writes each request and reads its reply, which is empty if the program's output has ended.
fn carry(pipes: (ChildStdin, ChildStdout), requests: Receiver<String>, replies: Sender<io::Result<Vec<u8>>>) {
    let (mut input, mut output) = (pipes.0, BufReader::new(pipes.1));
    for request in requests {
        let mut reply = Vec::new();
        let written = input.write_all((request + "\n").as_bytes());
        let read = written.and_then(|()| output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut reply));
        if replies.send(read.map(|_| reply)).is_err() {
            return;
        }
    }
}
