"""Training under mpirun, against one process; and jobs that must end rather than hang."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from program import PROGRAM, sard
from shared_training import assert_same_tensors, images, network

import onnx

RANKS = [sys.executable, Path(__file__).with_name("mpi_ranks.py")]
TRAIN = ["train", "model.onnx", "--data", "data.npz", "--batch-size", 10, "--threads", 1]
MOMENTUM = ["--optimizer", "sgd", "--lr", 0.05, "--momentum", 0.9, "--epochs", 2]
MPIRUN = ["mpirun", "--oversubscribe", "--mca", "oob_tcp_if_include", "lo"]
MPIRUN += ["--mca", "btl", "self,vader"]
PATIENCE = 120

needs_mpi = pytest.mark.skipif(
    not (shutil.which("mpirun") and PROGRAM.with_name("libsard_mpi.so").exists()),
    reason="sard was built without MPI",
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, value in {
        "OMPI_ALLOW_RUN_AS_ROOT": "1",
        "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
        "OMPI_MCA_pml": "ob1",  # no search for other networks
        "OMPI_MCA_mpi_yield_when_idle": "1",
        "OMPI_MCA_btl_vader_single_copy_mechanism": "none",  # containers may forbid it
    }.items():
        monkeypatch.setenv(name, value)
    network().save("model.onnx")
    np.savez("data.npz", **images(23))


def run(*words, succeeds=True):
    result = subprocess.run(
        list(map(str, words)), capture_output=True, text=True, timeout=PATIENCE, check=False
    )
    assert (result.returncode == 0) == succeeds, result.stderr
    return result


def train(ranks, *arguments):
    return run(*MPIRUN, "-n", ranks, PROGRAM, *TRAIN, *arguments)


def assert_as_alone(path, *arguments):
    """Gives what the single process printed."""
    printed = sard(*TRAIN, *arguments, "-o", "alone.onnx").stdout
    assert_same_tensors(onnx.load(path), onnx.load("alone.onnx"))
    return printed


@needs_mpi
@pytest.mark.parametrize("state", [[], ["--replicate-optimizer"]], ids=["sharded", "plain"])
@pytest.mark.parametrize("ranks", [2, 3, 4])
def test_ranks_reach_the_weights_of_one_process(ranks, state):
    """With live BatchNorm, and a last batch of three."""
    arguments = [*MOMENTUM, "--eval", "data.npz"]
    result = train(ranks, *arguments, *state, "--log", "log.csv", "-o", "out.onnx")
    printed = assert_as_alone("out.onnx", *arguments)
    assert len(result.stdout.splitlines()) == len(printed.splitlines())
    assert len(Path("log.csv").read_text().splitlines()) == 3
    assert not result.stderr


@needs_mpi
@pytest.mark.parametrize("state", [[], ["--replicate-optimizer"]], ids=["sharded", "plain"])
def test_two_network_namespaces_over_tcp(state):
    unshare = ["unshare", "--map-root-user", "--mount", "--net"]
    probe = "mount -t tmpfs none /run && PATH=$PATH:/usr/sbin ip link add type veth"
    if subprocess.run([*unshare, "sh", "-c", probe], capture_output=True, check=False).returncode:
        pytest.skip("this user cannot make network namespaces")
    network(hidden=40000).save("model.onnx")  # several buckets
    job = [PROGRAM, *TRAIN, *MOMENTUM, *state, "-o", "out.onnx"]
    result = run(*unshare, Path(__file__).with_name("two_machines.sh"), "-n", 2, *job)
    assert_as_alone("out.onnx", *MOMENTUM)
    steps, sent = 6, int(result.stdout.split()[-1])
    assert sent / steps / Path("model.onnx").stat().st_size == pytest.approx(1.05, abs=0.1)


@needs_mpi
def test_a_checkpoint_resumes_on_another_number_of_ranks():
    adam = ["--set", "eps=1e-3", "--lr", 0.01]
    train(3, *adam, "--checkpoint", "run.ckpt", "-o", "out.onnx")
    train(2, *adam, "--checkpoint", "run.ckpt", "--resume", "--epochs", 2, "-o", "out.onnx")
    assert_as_alone("out.onnx", *adam, "--epochs", 2, "--checkpoint", "alone.ckpt")
    assert_same_tensors(onnx.load("run.ckpt"), onnx.load("alone.ckpt"))


@needs_mpi
@pytest.mark.parametrize(
    ("rank", "sent", "says"),
    [(0, signal.SIGKILL, "signal 9"), (1, signal.SIGKILL, "signal 9"), (1, signal.SIGINT, "saved")],
)
def test_a_signal_to_one_rank_ends_the_job_and_leaves_a_whole_checkpoint(rank, sent, says):
    saving = ["--checkpoint", "run.ckpt", "--checkpoint-steps", 1, "-o", "out.onnx"]
    noting = ["sh", "-c", 'echo $$ > pid$OMPI_COMM_WORLD_RANK; exec "$@"', "sh"]
    words = [*MPIRUN, "-n", 2, *noting, PROGRAM, *TRAIN, *saving, "--epochs", 20000]
    with subprocess.Popen(
        map(str, words), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as job:
        while job.poll() is None and not Path("run.ckpt").exists():
            time.sleep(0.01)
        os.kill(int(Path(f"pid{rank}").read_text()), sent)
        assert says in job.communicate(timeout=PATIENCE)[1].decode()
    assert job.returncode != 0
    assert not Path("out.onnx").exists()
    sard(*TRAIN, *saving, "--resume")


@needs_mpi
@pytest.mark.parametrize(
    ("difference", "says"),
    [
        (["--lr", 0.5], "ranks 0 and 1 disagree on the optimizer's settings"),
        (["--eval", "absent.npz"], "rank 1: cannot open 'absent.npz'"),
    ],
)
def test_ranks_that_differ_end_the_job_with_one_message(difference, says):
    one = ["-n", 1, PROGRAM, *TRAIN, "-o", "out.onnx"]
    assert run(*MPIRUN, *one, ":", *one, *difference, succeeds=False).stderr.count(says) == 1
    assert not Path("out.onnx").exists()


def test_without_the_library_several_processes_refuse(monkeypatch):
    copy = shutil.copy(PROGRAM, Path.cwd())
    monkeypatch.setenv("OMPI_COMM_WORLD_SIZE", "1")
    run(copy, *TRAIN, "-o", "out.onnx")
    monkeypatch.setenv("OMPI_COMM_WORLD_SIZE", "2")
    assert "libsard_mpi.so" in run(copy, *TRAIN, "-o", "copy.onnx", succeeds=False).stderr
    assert not Path("copy.onnx").exists()


@needs_mpi
def test_python_trainers_share_their_batches():
    printed = run(*MPIRUN, "-n", 2, *RANKS, "fit").stdout
    assert printed.count("the loss is NaN") == 2
    assert_as_alone("rank0.onnx", *MOMENTUM)
    assert Path("rank0.onnx").read_bytes() == Path("rank1.onnx").read_bytes()


@needs_mpi
def test_replica_groups_are_communicators():
    run(*MPIRUN, "-n", 4, *RANKS, "groups")


@needs_mpi
@pytest.mark.parametrize(
    ("scenario", "says"),
    [
        (["different_collectives"], "met the all-reduce of"),
        # Either rank may be the first to notice.
        (["desert", "returns"], "rank 1, which has finished|rank 1: it has finished, but rank 0"),
        (["desert", "stops"], "SARD_MPI_TIMEOUT"),
    ],
)
def test_no_rank_is_left_waiting(scenario, says, monkeypatch):
    if "stops" in scenario:
        monkeypatch.setenv("SARD_MPI_TIMEOUT", "2")
    assert re.search(says, run(*MPIRUN, "-n", 2, *RANKS, *scenario, succeeds=False).stderr)


@needs_mpi
def test_only_a_binding_that_was_asked_for_stays():
    assert int(run(*MPIRUN, "-n", 1, *RANKS, "cores").stdout) == len(os.sched_getaffinity(0))
    assert int(run(*MPIRUN, "--bind-to", "hwthread", "-n", 1, *RANKS, "cores").stdout) == 1
