"""Run cells in an ordinary Jupyter kernel, over its sockets, with nothing of the grader in it."""

import multiprocessing
import os
import sys

from ipykernel.kernelapp import IPKernelApp
from jupyter_client.blocking.client import BlockingKernelClient

LIBRARIES = ["ipykernel.kernelapp", "ipykernel.debugger", "pandas", "pytest"]


def _serve(folder, address):
    os.chdir(folder)
    os.environ.update(HOME=str(folder.parent), PIP_NO_INDEX="1", PIP_DRY_RUN="1")
    # As under `course lab`, `!python` is the course's.
    os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()])
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    multiprocessing.set_start_method("fork", force=True)
    app = IPKernelApp.instance(connection_file=str(folder.parent / "kernel.json"))
    app.initialize(["--HistoryManager.enabled=False"])
    address.send(app.get_connection_info())
    app.start()


def run_all(cells, folder, then):
    """Run every cell, going on after errors, and return the value of `then` and the errors."""
    folder.mkdir(parents=True)
    forks = multiprocessing.get_context("forkserver")  # only to save each kernel the imports
    forks.set_forkserver_preload(LIBRARIES)
    ours, theirs = forks.Pipe()
    process = forks.Process(target=_serve, args=(folder, theirs))
    process.start()
    theirs.close()
    client = BlockingKernelClient()
    try:
        client.load_connection_info(ours.recv())
        client.start_channels(hb=False)
        options = {"reply": True, "timeout": 300, "allow_stdin": False, "stop_on_error": False}
        replies = [client.execute(cell, **options)["content"] for cell in cells]
        errors = [reply["ename"] for reply in replies if reply["status"] != "ok"]
        reply = client.execute("", user_expressions={"value": then}, **options)
        value = reply["content"]["user_expressions"]["value"]
        return value["data"]["text/plain"] if value["status"] == "ok" else value["evalue"], errors
    finally:
        process.kill()
        process.join()
        client.stop_channels()
        client.context.destroy(linger=0)
