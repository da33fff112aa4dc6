# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Finds the OpenCL drivers, and makes each file of test/Execution one test for each of them."""

import copy
import json
import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

import lit.formats
import lit.Test
from lit.TestingConfig import SubstituteCaptures

# By the name of its .icd file, what the tests call a driver.
NAMES = {"intel-ocl-cpu": "intel", "intel64": "intel", "intel": "intel-gpu", "rusticl": "mesa"}
# Mesa offers no device, and no double, unless it is asked to.
SETTINGS = ["RUSTICL_ENABLE=llvmpipe", "RUSTICL_FEATURES=fp64"]
UNSUPPORTED_BY_DEVICE = 26


@dataclass
class Driver:
    name: str
    # The words before a command that is to see this driver alone.
    prefix: list[str]
    # What `clinfo --json` prints of it.
    description: str = ""
    major_version: str = ""


def name_of(icd):
    return NAMES.get(icd.stem, icd.stem)


def list_installed(vendors):
    """The drivers of an .icd file, or of a folder of them."""
    # A runtime in a prefix of its own finds its libraries there.
    folder = vendors if vendors.is_dir() else vendors.parent
    libraries = (folder / "../../../lib").resolve()
    for icd in sorted(vendors.glob("*.icd")) if vendors.is_dir() else [vendors]:
        yield Driver(name_of(icd), ["env", *SETTINGS, f"OCL_ICD_VENDORS={icd}", f"LD_LIBRARY_PATH={libraries}"])


def list_in_root(root, build):
    """The drivers in another system's files. They see that system, and of this one only the build."""
    enter = ["bwrap", "--dev", "/dev", "--proc", "/proc", "--ro-bind", "/sys", "/sys", "--tmpfs", "/tmp"]
    enter += ["--ro-bind", str(root / "usr"), "/usr", "--ro-bind", str(root / "etc"), "/etc"]
    for folder in ("bin", "lib", "lib64"):
        enter += ["--symlink", f"usr/{folder}", f"/{folder}"]
    enter += ["--ro-bind", build, build, "--setenv", "XDG_CACHE_HOME", "/tmp", "--setenv", "TMPDIR", "/tmp"]
    for icd in sorted(root.glob("etc/OpenCL/vendors/*.icd")):
        yield Driver(name_of(icd), [*enter, "env", *SETTINGS, f"OCL_ICD_VENDORS={icd.name}"])


def describe(driver, environment):
    """Asks the driver about its first device. False if it has none that takes SPIR-V."""
    command = [*driver.prefix, "clinfo", "--json", "-d", "0:0"]
    driver.description = subprocess.run(command, env=environment, capture_output=True, text=True).stdout
    if "SPIR-V" not in driver.description:
        return False
    info = json.loads(driver.description)
    driver.major_version = info["devices"][0]["online"][0]["CL_DRIVER_VERSION"].partition(".")[0]
    return True


def list_substitutions(driver, description, runner):
    """docs/contributing.md says what each does."""
    run = shlex.join([*driver.prefix, runner])
    device = f"--spirv-device={shlex.quote(description)}"

    def write(source, module, flags=""):
        # A device that the test names comes later, and so is the one that counts.
        return f"llvm-spirv {flags} {source} -o {module} && spirv-val {module}"

    def trip(module, flags=""):
        return f"llvm-spirv -r {module} -o %t.bc && {write('%t.bc', '%t.again.spv', flags)}"

    both = write(r"\1", "%t.spv") + " && " + write(r"\1", "%t.device.spv", device)
    # Intel's runtime has every feature, so it also runs what is written for no device.
    if driver.name == "intel":
        execute = f"{both} && {trip('%t.spv')} && {run} %t.spv %t.device.spv %t.again.spv --"
        reexecute = f"{trip('%t.spv')} && {run} %t.again.spv --"
    else:
        execute = f"{both} && {trip('%t.device.spv', device)} && {run} %t.device.spv %t.again.spv --"
        reexecute = f"{trip('%t.spv', device)} && {run} %t.again.spv --"
    return [
        (r"%execute\(([^)]*)\)", SubstituteCaptures(execute)),
        ("%reexecute", reexecute),
        ("%run", run),
        ("%{device}", description),
        ("%{driver}", shlex.join(driver.prefix)),
    ]


def configure(config, driver, runner):
    """A copy of `config` for the tests on `driver`."""
    own = copy.copy(config)
    # Elsewhere, "pocl" says that test/PoCL can run.
    own.available_features = config.available_features - {"pocl"}
    own.available_features |= {driver.name, f"{driver.name}-{driver.major_version}"}
    if f"(LLVM {config.llvm_major}." in driver.description:
        own.available_features.add("same-llvm")
    # Two versions of one driver may be installed.
    taken = [other.driver for other in config.test_format.configs]
    own.driver = driver.name if driver.name not in taken else f"{driver.name}.{len(taken)}"
    description = Path(config.test_exec_root, "Execution", own.driver, "device.json")
    description.parent.mkdir(exist_ok=True)
    description.write_text(driver.description)
    own.substitutions = [*config.substitutions, *list_substitutions(driver, str(description), runner)]
    return own


class TestOnDriver(lit.Test.Test):
    """Execution/mesa/calls.ll is the file Execution/calls.ll, on Mesa."""

    def getSourcePath(self):
        *folder, _driver, name = self.path_in_suite
        return self.suite.getSourcePath((*folder, name))


class OnEachDriver(lit.formats.ShTest):
    def __init__(self):
        super().__init__()
        self.configs = []

    def getTestsForPath(self, suite, path, lit_config, local_config):
        for _ in super().getTestsForPath(suite, path, lit_config, local_config):
            for config in self.configs:
                yield TestOnDriver(suite, (*path[:-1], config.driver, path[-1]), config)

    def execute(self, test, lit_config):
        """With `REFUSED-FOR: mesa: WORDS`, the right result on Mesa is the translator's error that it lacks WORDS."""
        result = super().execute(test, lit_config)
        marks = re.findall(r"REFUSED-FOR: ([^:]+): (.+)", Path(test.getSourcePath()).read_text())
        reasons = [words for names, words in marks if test.config.available_features.intersection(names.split(", "))]
        if not reasons or result.code == lit.Test.UNSUPPORTED:
            return result
        is_refused = result.output.startswith(f"Exit Code: {UNSUPPORTED_BY_DEVICE}\n") and any(
            re.search(f"UnsupportedByDevice: .*{re.escape(words)}", result.output) for words in reasons
        )
        if is_refused:
            return lit.Test.Result(lit.Test.PASS, result.output)
        return lit.Test.Result(lit.Test.FAIL, f"Expected a refusal that says one of {reasons}\n{result.output}")
