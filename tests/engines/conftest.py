"""Real engines, each started in a temporary folder and reachable from this machine only."""

import getpass
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest


def run(*command, **options):
    """The command's output, after asserting that it succeeded."""
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
    return done.stdout


@contextmanager
def server_folder():
    """A folder with a short path, for a socket, and the options that run a server in it."""
    with tempfile.TemporaryDirectory(prefix="smfq-") as name:
        options = {"cwd": name}
        if os.geteuid() == 0:
            shutil.chown(name, "nobody")
            options["user"] = "nobody"
        yield Path(name), options


def program(name, *folders):
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    return found or sys.exit(f"{name} is not installed; scripts/test --engines installs it")


class Engine:
    """`client` runs SQL from a file or stdin and prints rows with tabs, and NULL as "NULL"."""

    def __init__(self, dialect, client, arguments, quote="`", **options):
        self.dialect, self.client, self.arguments = dialect, client, arguments
        self.quote, self.options = quote, options

    def name(self, name):
        return self.quote + (name.lower() if self.dialect == "postgresql" else name) + self.quote

    def load(self, folder):
        run("sh", folder / "load.sh", *self.arguments, **self.options)

    def query(self, statements):
        with tempfile.NamedTemporaryFile("w+", encoding="utf-8", suffix=".sql") as script:
            script.write("".join(f"{statement};\n" for statement in statements))
            script.seek(0)
            source = ["-f", script.name] if self.dialect == "spark" else []
            command = [self.client[0], *self.arguments, *self.client[1:], *source]
            return [x.split("\t") for x in run(*command, stdin=script, **self.options).split("\n")]


@contextmanager
def postgresql():
    pg_ctl = Path(program("pg_ctl", *sorted(Path("/usr/lib/postgresql").glob("*/bin"))[::-1]))
    with server_folder() as (folder, options):
        settings = f"-c listen_addresses= -c fsync=off -k {folder}"
        run(pg_ctl.with_name("initdb"), "-N", "-EUTF8", "-Atrust", "-Usmfq", "data", **options)
        run(pg_ctl, "-Ddata", "-llog", "-o", settings, "start", **options)
        try:
            client = ["psql", "-XqAt", "-F\t", "-Pnull=NULL", "-vON_ERROR_STOP=on"]
            env = {k: v for k, v in os.environ.items() if not k.startswith("PG")}
            arguments = ["-h", folder, "-Usmfq", "-dpostgres"]
            yield Engine("postgresql", client, arguments, '"', env=env)
        finally:
            run(pg_ctl, "-Ddata", "-mimmediate", "stop", **options)


@contextmanager
def serving(folder, command, client, options, **client_options):
    """A server of MySQL's kind, on a socket in `folder`, with an empty database."""
    socket = f"--socket={folder}/socket"
    command = [*command, socket, "--skip-networking", f"--log-error={folder}/log"]
    with subprocess.Popen(command, **options) as server:
        try:
            arguments = ["--no-defaults", socket, "--user=root"]
            create = [client, *arguments, "-eCREATE DATABASE smf"]
            while subprocess.run(create, capture_output=True, **client_options).returncode != 0:
                assert server.poll() is None, (folder / "log").read_text()
                time.sleep(0.2)
            asking = [client, "-BNr", "--default-character-set=utf8mb4"]
            yield Engine("mysql", asking, [*arguments, "--database=smf"], **client_options)
        finally:
            server.kill()


@contextmanager
def mariadb():
    with server_folder() as (folder, options):
        common = ["--no-defaults", f"--datadir={folder}/data"]
        run("mariadb-install-db", *common, "--auth-root-authentication-method=normal", **options)
        command = [program("mariadbd", "/usr/sbin"), *common]
        with serving(folder, command, "mariadb", options) as started:
            yield started


@contextmanager
def mysql():
    """load.sh takes MariaDB's client if it finds one, so its PATH has only what it needs."""
    programs = Path(os.environ["SMFQ_MYSQL"], "bin")
    with tempfile.TemporaryDirectory(prefix="smfq-") as name:
        folder = Path(name)
        (folder / "bin").mkdir()
        for tool in ("sh", "cat", "dirname", "gzip", "mktemp", "rm", "wc"):
            (folder / "bin" / tool).symlink_to(program(tool))
        command = [programs / "mysqld", "--no-defaults", f"--datadir={folder}/data"]
        command += [f"--user={getpass.getuser()}", "--mysqlx=off", "--skip-log-bin"]
        run(*command, "--initialize-insecure")
        env = {**os.environ, "PATH": f"{folder}/bin:{programs}"}
        with serving(folder, [*command, "--local-infile"], "mysql", {}, env=env) as started:
            yield started


@contextmanager
def spark():
    """Two executors in processes of their own. They live as long as each spark-sql does."""
    with tempfile.TemporaryDirectory(prefix="smfq-") as folder:
        settings = [
            "spark.ui.enabled=false",
            "spark.driver.host=127.0.0.1",
            "spark.driver.bindAddress=127.0.0.1",
            "spark.sql.shuffle.partitions=2",
            "spark.sql.codegen.wholeStage=false",  # Compiling takes longer than these few rows.
            "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1",
        ]
        arguments = ["--master", "local-cluster[2,1,1024]"]
        arguments += [word for setting in settings for word in ("--conf", setting)]
        arguments += ["--driver-java-options", "-XX:TieredStopAtLevel=1 -Xss8m"]
        env = {
            **os.environ,
            "LC_ALL": "C.UTF-8",
            "SPARK_LOCAL_IP": "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
            "SPARK_LOCAL_DIRS": folder,
        }
        yield Engine("spark", [program("spark-sql"), "--silent"], arguments, cwd=folder, env=env)


@pytest.fixture(
    scope="module", params=[postgresql, mariadb, mysql, spark], ids=lambda f: f.__name__
)
def engine(request):
    with request.param() as started:
        yield started
