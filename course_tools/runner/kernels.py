"""nbval's end of a Jupyter kernel, with a watchdog in place of nbval's time-out.

What the kernel sends is not to be trusted: it runs a student's code. So little of it is kept.
"""

import json
import math
from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.blocking.client import BlockingKernelClient
from nbval.kernel import RunningKernel

from course_tools.runner import limits, processes
from course_tools.runner.launcher import START_METHOD, Launcher
from course_tools.runner.limits import Limits
from course_tools.runner.messages import TOPIC
from course_tools.runner.watchdog import TICK, KernelLost, Stop, Watchdog

Message = dict[str, Any]

# The kernel's status, a cell's error, and our reports. Other output never leaves the kernel.
_TOPICS = (b"kernel.", b"error", TOPIC.encode())
_START_SECONDS = 300.0  # without fork, a kernel first has to load the libraries


class WatchedKernel(RunningKernel):
    """A kernel that nbval's cell tests can run on. A subclass starts it, and then calls `watch`."""

    kc: BlockingKernelClient

    def watch(self, pid: int, limits: Limits) -> None:
        self.pid = pid
        self.watchdog = Watchdog(pid, limits)
        self.request: dict[str, Any] = {}  # for our code in the kernel, with the next cell
        self.is_silent = False  # then the cell leaves no trace in `In`, `Out` or `_`
        self.bytes_received = 0
        self._unread: deque[Message] = deque()
        outputs = self.kc.iopub_channel.socket
        assert outputs
        for topic in _TOPICS:
            outputs.subscribe(topic)
        outputs.unsubscribe(b"")
        self._outputs = outputs

    def execute_cell_input(self, cell_input: str, allow_stdin: bool | None = None) -> str:
        """Send a cell as JupyterLab does: with its metadata, and so that `_` and `Out` work."""
        content = {
            "code": cell_input,
            "silent": self.is_silent,
            "store_history": not self.is_silent,
            "user_expressions": {},
            "allow_stdin": False,
            "stop_on_error": False,
        }
        metadata = {TOPIC: json.dumps(self.request)}  # Jupyter's own JSON has no NaN
        message = self.kc.session.msg("execute_request", content, metadata=metadata)
        self.kc.shell_channel.send(message)
        return str(message["header"]["msg_id"])

    def await_reply(self, msg_id: str, timeout: float | None = None) -> None:
        """Wait until the kernel is idle again. A cell can keep it from ever sending its reply."""
        latest: dict[str, Message] = {}
        while True:
            self.watchdog.look()
            message = self._next_output(TICK)
            if message is None or message["parent_header"].get("msg_id") != msg_id:
                continue
            if message["msg_type"] in ("display_data", "error"):
                latest[message["msg_type"]] = message
            elif message["content"] == {"execution_state": "idle"}:
                self._unread = deque([*latest.values(), message])
                self._discard_replies()
                return

    def get_message(self, stream: str, timeout: float | None = None) -> Message:
        """Hand nbval the next of the messages that came while it was waiting."""
        return self._unread.popleft()

    def is_alive(self) -> bool:
        return True  # the watchdog notices its end, while there is still a cell to blame

    def _next_output(self, seconds: float) -> Message | None:
        if not self._outputs.poll(math.ceil(1000 * seconds)):
            return None
        frames = self._outputs.recv_multipart()
        if frames[0].endswith(b".execute_input") or frames[-1].endswith(b'"busy"}'):
            # Reading these two would be a third of our work, and they tell nothing.
            return None
        try:
            _, parts = self.kc.session.feed_identities(frames)
            message = self.kc.session.deserialize(parts)
            if not isinstance(message["parent_header"], dict):
                raise TypeError("a header must be a dictionary")
        except (ValueError, TypeError, KeyError, AttributeError, IndexError, RecursionError):
            raise KernelLost(Stop.CRASHED) from None
        if message["msg_type"] == "display_data":
            self.bytes_received += sum(map(len, frames))
        return message

    def _discard_replies(self) -> None:
        replies = self.kc.shell_channel.socket
        assert replies
        for _ in range(10):  # an honest kernel has sent one
            if not replies.poll(0):
                return
            replies.recv_multipart()


class OrdinaryKernel(WatchedKernel):
    """A student's own kernel, started by nbval as it starts any other."""

    def __init__(self, name: str, folder: Path, limits: Limits) -> None:
        started = RunningKernel(name, cwd=str(folder), startup_timeout=_START_SECONDS)
        self.km, self.kc = started.km, started.kc
        self.watch(self.km.provisioner.pid, limits)

    def stop(self) -> None:
        processes.kill(self.pid)
        super().stop()


class GradingKernel(WatchedKernel):
    """The same ipykernel, started by the launcher in a folder of its own and in the sandbox."""

    def __init__(self, launcher: Launcher, limits: Limits, data: Mapping[str, bytes]) -> None:
        self._launcher = launcher
        pid, connection = launcher.start_kernel(data)
        self.kc = BlockingKernelClient(context=_CONTEXT)
        self.kc.load_connection_info(connection)
        self.kc.start_channels(stdin=False, hb=False, control=False)
        self.watch(pid, limits)
        try:
            self._await_start()
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        processes.kill(self.pid)  # the launcher may be what has ended
        for channel in (self.kc.shell_channel, self.kc.iopub_channel):
            channel.close()
        self._launcher.end_kernel(self.pid)

    def _await_start(self) -> None:
        """Ask until the kernel's status comes through, as its output connects in its own time."""
        self.watchdog.begin(math.inf)  # no student's code runs yet, so processor time is no matter
        replies = self.kc.shell_channel.socket
        assert replies
        self.kc.kernel_info()
        for _ in range(round(_START_SECONDS / TICK)):
            self.watchdog.look()
            if replies.poll(1000 * TICK):
                self._discard_replies()
                if self._outputs.poll(10):
                    return
                self.kc.kernel_info()
        raise KernelLost(Stop.TOO_SLOW)


def _bounded_context() -> zmq.Context:
    context = zmq.Context()
    context.setsockopt(zmq.MAXMSGSIZE, 3 * limits.REPORT)  # with room for JSON's escapes
    context.setsockopt(zmq.RCVHWM, 4)  # messages that wait to be read
    # Milliseconds between tries to connect. A fork listens at once, and a new process in seconds.
    context.setsockopt(zmq.RECONNECT_IVL, 5 if START_METHOD == "fork" else 100)
    return context


_CONTEXT = _bounded_context()
