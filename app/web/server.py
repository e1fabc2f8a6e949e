"""Starting and stopping the server of the play page."""

import os
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Self

from dominolab.analyses.question import checked
from dominolab.api.options import Options, out_path
from dominolab.register import GivenGame
from dominolab.reports.places import DEFAULT_FOLDER
from dominolab.sim.core.game import Changes
from dominolab.sim.errors import DominolabError
from dominolab.strategies.custom.rules import GivenRules
from dominolab.strategies.names import Players
from dominolab.web.offer import Offer

HOST = "127.0.0.1"
USUAL_PORTS = range(8606, 8616)  # the first that is free, so that after a restart a reload finds the server again


class Server:
    """A running server. `url` is the address of its page."""

    def __init__(self, game: GivenGame | None, port: int | str | None, options: Options) -> None:
        import uvicorn  # late, like the routes, which load Numba

        from dominolab.web.routes import application

        offer = Offer.of(game, options)
        self.folder = out_path(options) or DEFAULT_FOLDER / "play"
        app = application(offer, self.folder.absolute())
        listener = _listener(None if port is None else checked("port", port, 0, 65535))
        self.url = f"http://{HOST}:{listener.getsockname()[1]}/"
        config = uvicorn.Config(app, log_config=None, access_log=False, lifespan="off", ws="none", proxy_headers=False)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def wait(self) -> None:
        """Serve until `stop` is called, or until Ctrl-C."""
        with suppress(KeyboardInterrupt):
            while self._thread.is_alive():
                self._thread.join(0.2)
        self.stop()

    def stop(self) -> None:
        self._server.should_exit = True
        self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()


def _listener(port: int | None) -> socket.socket:
    """It listens at once, so a browser may connect before the server's thread has started."""
    for usual in USUAL_PORTS if port is None else ():
        with suppress(OSError):
            return socket.create_server((HOST, usual))
    try:
        return socket.create_server((HOST, port or 0))
    except OSError as error:
        raise DominolabError(f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}. Try --port 0.") from None


def play(
    game: GivenGame | None = None,
    *,
    players: Players | None = None,
    rules: str | Path | None = None,
    settings: Changes | None = None,
    custom: GivenRules | None = None,
    seed: int | str | None = None,
    out: str | Path | None = None,
    jobs: int | str | None = None,
    retrain: bool | None = None,
    port: int | str | None = None,
    browser: bool = True,
    wait: bool = True,
) -> Server:
    """Serve the play page until Ctrl-C. With `wait=False`, return at once, and serve until the result's `stop()`."""
    options = Options(
        players=players, rules=rules, settings=settings, custom=custom, out=out, jobs=jobs, retrain=retrain
    )
    if seed is not None:
        options["seed"] = seed
    server = Server(game, port, options)
    if browser:
        open_in_a_browser(server.url)
    if wait:
        print(f"Playing at {server.url} (Ctrl-C stops the server)", flush=True)
        server.wait()
    return server


def open_in_a_browser(url: str) -> None:
    """On a thread, since some browsers do not return until they are closed."""
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
