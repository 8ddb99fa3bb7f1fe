"""Run chapters into notebooks that hold their outputs.

Left to itself, Quarto starts a kernel for each chapter and format. It renders a notebook
without running it, so running each chapter once, in a shared kernel, halves the wait.
"""

import contextlib
import os
import re
from collections.abc import Sequence
from pathlib import Path

import nbformat
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers.errors import InputError

CELL = re.compile(r"^```\{python\}\n(.*?)\n```$", re.MULTILINE | re.DOTALL)
INLINE = re.compile(r"`\{python\} ([^`]*)`")
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
SET_UP = """
from helpers.system.garbage import collect_less_often
collect_less_often()
%config InlineBackend.figure_formats = ['svg']
import matplotlib.pyplot
matplotlib.pyplot.switch_backend("inline")
matplotlib.pyplot.uninstall_repl_displayhook()  # It draws each figure once more, for no one.
"""
FORGET_NAMES = "%reset_selective -f ."  # %reset also collects garbage, for most of a second.


def read_chapter(path: Path) -> nbformat.NotebookNode:
    parts = CELL.split(path.read_text(encoding="utf-8"))
    cells = [
        new_code_cell(part) if position % 2 else new_markdown_cell(part)
        for position, part in enumerate(parts)
    ]
    # Quarto would turn a heading in the first cell into a title, and lose its label.
    return new_notebook(cells=[new_markdown_cell(""), *cells], metadata={"kernelspec": KERNEL})


def execute(chapters: Sequence[Path], project: Path) -> None:
    """Replace each .qmd file with an executed .ipynb file."""
    notebooks = {path: read_chapter(path) for path in chapters}
    queue, inline = [new_code_cell(SET_UP)], []
    for notebook in notebooks.values():
        queue.append(new_code_cell(FORGET_NAMES))
        for cell in notebook.cells:
            if cell.cell_type == "code":
                queue.append(cell)
            elif expressions := INLINE.findall(cell.source):
                queue.append(new_code_cell(f"display({', '.join(expressions)})"))
                inline.append((cell, expressions, queue[-1]))

    run = new_notebook()
    run.cells = queue
    # With no kernel folders to search, the kernel is this interpreter.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    variables = {"QUARTO_PROJECT_ROOT": str(project)}
    client = NotebookClient(run, km=manager, record_timing=False, shutdown_kernel="immediate")
    with contextlib.suppress(CellExecutionError):
        client.execute(cwd=str(project), env=os.environ | variables, cleanup_kc=True)
    # A figure that cannot be drawn leaves an error among the outputs, but its cell succeeds.
    for cell in queue:
        for error in (output for output in cell.outputs if "ename" in output):
            raise InputError(
                f"A chapter failed with {error.ename}: {error.evalue}\nThe cell was:\n{cell.source}"
            )

    for cell, expressions, displayed in inline:
        values = (output.data for output in displayed.outputs if "data" in output)
        cell.metadata["user_expressions"] = [
            {"expression": expression, "result": {"status": "ok", "data": data, "metadata": {}}}
            for expression, data in zip(expressions, values, strict=True)
        ]
    for path, notebook in notebooks.items():
        nbformat.write(notebook, path.with_suffix(".ipynb"))
        path.unlink()
