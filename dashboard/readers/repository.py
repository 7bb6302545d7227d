"""The curves in MLCommons' results repository, or in a copy of it, with their provenance."""

import hashlib
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

from dashboard.readers import quotas
from dashboard.readers.git import Clone, GitError, TrackedFile, cloned, without_sign_in
from dashboard.readers.inputs import unpacked_upload
from dashboard.readers.loader import read_unpacked
from dashboard.readers.scratch import scratch_folder
from dashboard.readers.walk import BUNDLE_EXTRAS
from dashboard.results.merge import by_curve
from dashboard.results.point import Point, Problem
from dashboard.results.text import counted, printable, web_link

OFFICIAL_REPOSITORY = "https://github.com/mlcommons/endpoints_results"
Progress = Callable[[float, str], None]  # the share that is done, and the step under way
_READ_FROM = "read from the result files in "
_COHORT = re.compile(r"\d{4}-\d\d-C\d+")
_RESULT_FOLDER = re.compile(r"(?:^|/)(\d+\.\d+\.\d+\.[\w.-]+\.[\w-]+\.\d+)/results/", re.ASCII)
_NEEDED = re.compile(
    r"(^|/)(results/.*/(results?_summary|system_desc(_id)?|system_power|run_metadata|(accuracy_)?results)\.json"
    r"|results/.*/point\.yaml|points/point_\d+\.yaml|systems/[^/]+\.json)$"
)
_REMOTE = re.compile(r"(?!file:)(?:\w+://|(?:[^/@]+@)?(?=[^/:]{2,}:(?!//)))(?P<host>[^/:]+)[/:]+(?P<path>.*)")


class Repository(NamedTuple):
    address: str  # as git takes it, perhaps with a token: never shown or stored

    @property
    def name(self) -> str:
        """The same however the address is spelt. Footnotes show it, so of a folder it has only the last part."""
        address = without_sign_in(self.address)
        if remote := _REMOTE.fullmatch(address):
            return printable(f"{remote['host']}/{_without_suffix(remote['path'])}".lower())
        folder = Path(address.removeprefix("file://")).resolve()
        folder = folder.parent if folder.name == ".git" else folder
        return printable(f"{folder.name} (local folder {hashlib.sha256(bytes(folder)).hexdigest()[:8]})")

    @property
    def is_official(self) -> bool:
        return self.name == Repository(OFFICIAL_REPOSITORY).name

    @property
    def place(self) -> str:
        return "MLCommons' results repository" if self.is_official else self.name

    @property
    def obtained(self) -> str:
        return _READ_FROM + self.name

    def link(self, branch: str, folder: str | None) -> str | None:
        home = web_link(_without_suffix(without_sign_in(self.address)))
        return home and f"{home}/tree/{quote(branch)}" + (f"/{quote(folder)}" if folder else "")

    def gave(self, point: Point) -> bool:
        """Whether a catalogue has this point from here, by `refresh` or by `import --source`."""
        source = web_link(point.source_url)
        linked = bool(source and f"{Repository(source).name}/".startswith(f"{self.name}/"))
        return linked or point.obtained == self.obtained

    def status_of(self, point: Point) -> tuple[str, str]:
        place = self.place
        if not point.result_id:
            return "unverified", f"in {place}, but with no result ID"
        if not self.is_official:
            place += ", which this site's operator takes for a copy of MLCommons' results repository"
        rule = "by MLCommons' rules that repository holds only finalized results"
        return "verified", f"has a result ID in {place}; {rule}; not checked against the official site"


def configured_repository() -> Repository:
    return Repository(os.environ.get("ENDPOINTS_REPO", "").strip() or OFFICIAL_REPOSITORY)


def from_a_repository(point: Point) -> bool:
    """Whether it is bundled or refreshed, and not the user's import from elsewhere."""
    return (point.obtained or "").startswith(_READ_FROM) or Repository(OFFICIAL_REPOSITORY).gave(point)


def other_repositories(obtained: Iterable[str]) -> list[str]:
    """Those other than MLCommons' that these values of the `obtained` column name."""
    names = {text.removeprefix(_READ_FROM) for text in obtained if text.startswith(_READ_FROM)}
    return sorted(names - {Repository(OFFICIAL_REPOSITORY).name})


class Fetched(NamedTuple):
    repository: Repository
    points: list[Point]
    problems: list[Problem]
    branches: list[str]
    folders: set[str]  # the last two names of every folder that holds a needed file, as in `source_path`
    result_ids: set[str]  # of every such folder, whether or not it can be read
    dropped: dict[str, str]  # the status basis of each result ID that a later branch leaves out

    def demoted(self, point: Point) -> Point:
        """The point, unverified if its result was dropped."""
        basis = self.dropped.get(point.result_id or "")
        return point._replace(status="unverified", status_basis=basis) if basis else point


def read_repository(repository: Repository, today: str, progress: Progress) -> Fetched:
    """Every cohort branch, oldest first, then the default one. Raises GitError.

    Of two copies the later counts, and a result that a later branch drops is unverified.
    """
    curves: dict[str, tuple[str, list[Point], list[Point]]] = {}
    progress(0.05, f"Contacting {repository.place}")
    with cloned(repository.address) as clone:
        default = clone.default_branch()
        cohorts = sorted(name for name in clone.branches() if _COHORT.fullmatch(name))
        branches = cohorts + ([default] if default and default not in cohorts else [])
        wanted = {branch: list(filter(_is_needed, clone.files(branch))) for branch in branches}
        blobs = {file.blob for files in wanted.values() for file in files}
        progress(0.25, f"Downloading {counted(len(blobs), 'result file')}")
        sizes = clone.fetch(list(blobs))
        # By folder, since a submission that cannot be read has not been dropped.
        ids = {branch: _result_ids(files) for branch, files in wanted.items()}
        fetched = Fetched(repository, [], [], branches, set(), set().union(*ids.values()), _dropped(repository, ids))
        for done, (branch, files) in enumerate(wanted.items()):
            progress(0.6 + 0.4 * done / len(wanted), f"Reading branch {printable(branch)}, {done + 1} of {len(wanted)}")
            points, problems = _read_files(clone, files, sizes)
            fetched.problems.extend(Problem(f"{branch}:{path}", message) for path, message in problems)
            parents = {parent for file in files for parent in PurePosixPath(file.path).parents}
            folders = {"/".join(parent.parts[-2:]): str(parent) for parent in sorted(parents, reverse=True)}
            fetched.folders.update(folders)
            for curve_id, curve in by_curve(points).items():
                if curve_id in curves and curves[curve_id][1] != curve:
                    cause = f"differs between {curves[curve_id][0]} and {branch}; {branch} is used"
                    fetched.problems.append(Problem(curve_id, cause))
                link = repository.link(branch, folders.get(curve[0].source_path or ""))
                curves[curve_id] = branch, curve, [_sourced(point, repository, link, today) for point in curve]
    fetched.points.extend(fetched.demoted(point) for _, _, curve in curves.values() for point in curve)
    return fetched


def _result_ids(files: list[TrackedFile]) -> set[str]:
    return {found[1] for file in files if (found := _RESULT_FOLDER.search(file.path))}


def _cohort_of(result_id: str) -> str:
    return ".".join(result_id.split(".")[:3])


def _dropped(repository: Repository, ids: dict[str, set[str]]) -> dict[str, str]:
    """The IDs missing from a branch that repeats others of their cohort, each with its status basis."""
    last_on: dict[str, str] = {}
    dropped: dict[str, str] = {}
    for branch, held in ids.items():
        repeated = {_cohort_of(key) for key in held if key in last_on}
        for key in sorted(last_on.keys() - held - dropped.keys()):
            if _cohort_of(key) in repeated:
                dropped[key] = (
                    f"on branch {last_on[key]} of {repository.place}, but missing from {branch}, which repeats other "
                    f"results of cohort {_cohort_of(key)}; it may have been withdrawn, invalidated or replaced; "
                    "not checked against the official site"
                )
        last_on |= dict.fromkeys(held, branch)
        # A default branch may merely be stale, so only a cohort branch brings a result back.
        if _COHORT.fullmatch(branch):
            dropped = {key: basis for key, basis in dropped.items() if key not in held}
    return dropped


def _without_suffix(address: str) -> str:
    return address.rstrip("/").removesuffix(".git")


def _is_needed(file: TrackedFile) -> bool:
    parts = file.path.split("/")
    plain = not any(part in ("", ".", "..") or "\\" in part for part in parts)
    return plain and bool(_NEEDED.search(file.path)) and not set(parts[2:]) & set(BUNDLE_EXTRAS)


def _read_files(clone: Clone, files: list[TrackedFile], sizes: dict[str, int]) -> tuple[list[Point], list[Problem]]:
    too_large = f"is larger than {quotas.megabytes(quotas.MAX_FILE_BYTES)}, the limit for one file"
    problems = [Problem(file.path, too_large) for file in files if sizes[file.blob] > quotas.MAX_FILE_BYTES]
    files = [file for file in files if sizes[file.blob] <= quotas.MAX_FILE_BYTES]
    with scratch_folder() as folder:
        try:
            for file, content in zip(files, clone.contents([file.blob for file in files]), strict=True):
                path = Path(folder, file.path)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        except OSError as error:
            raise GitError(f"the files could not be saved for reading: {error.strerror}") from error
        with unpacked_upload(folder) as inputs:
            loaded = read_unpacked(inputs)
    return loaded.points, problems + loaded.problems


def _sourced(point: Point, repository: Repository, link: str | None, today: str) -> Point:
    status, basis = repository.status_of(point)
    return point._replace(
        status=status, status_basis=basis, source_url=link, retrieved=today, obtained=repository.obtained
    )
