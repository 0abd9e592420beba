//! A child and everything it starts, which are ended together.

use std::io;
use std::process::{Child, ChildStderr, ChildStdout, Command, ExitStatus};

#[cfg(unix)]
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

/// A process group, which is ended when this is dropped.
pub(super) struct Group {
    leader: Child,
    is_ended: bool,
}

impl Group {
    pub fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Self { leader: command.spawn()?, is_ended: false })
    }

    pub fn pipes(&mut self) -> (Option<ChildStdout>, Option<ChildStderr>) {
        (self.leader.stdout.take(), self.leader.stderr.take())
    }

    /// Looks without reaping, since a reaped leader's number may be given to another group.
    #[cfg(unix)]
    pub fn leader_has_exited(&mut self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let exit = waitid(WaitId::Pid(Pid::from_child(&self.leader)), options);
        // With SIGCHLD ignored, the system reaps the leader itself, and the look fails.
        Ok(exit.inspect_err(|_| self.is_ended = true)?.is_some())
    }

    #[cfg(not(unix))]
    pub fn leader_has_exited(&mut self) -> io::Result<bool> {
        Ok(self.leader.try_wait()?.is_some())
    }

    /// Kills what is left of the group, and only then reaps its leader.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        if !self.is_ended {
            // This fails only if nothing is left to end.
            #[cfg(unix)]
            let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
            // The leader may have moved to another group.
            let _ = self.leader.kill();
            self.is_ended = true;
        }
        self.leader.wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
