"""Load Hugging Face checkpoints: pinned, quiet, cache first, with errors that say what to do."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from huggingface_hub.errors import RepositoryNotFoundError
from huggingface_hub.utils import validate_repo_id
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from answerlab.errors import InputError, ModelUnavailableError
from answerlab.revisions import MODEL_REVISIONS


@contextmanager
def _quiet(*, keep_bars: bool = False) -> Iterator[None]:
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    if not keep_bars:
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()


def _from_pretrained(loader: Any, name: str, **options: Any) -> Any:
    options = {"revision": MODEL_REVISIONS.get(name) or "main"} | options
    # Left to itself, transformers asks the Hub about optional files even at a pinned revision,
    # and retries for minutes if there is no answer.
    try:
        with _quiet():
            return loader.from_pretrained(name, local_files_only=True, **options)
    except Exception as error:  # An absent or partial copy fails in many ways.
        _check_is_hub_id(name, error)
    try:
        with _quiet(keep_bars=True):
            return loader.from_pretrained(name, **options)
    except Exception as error:
        raise ModelUnavailableError(_why_not_downloaded(name, error)) from error


def _check_is_hub_id(name: str, error: Exception) -> None:
    """No download can mend a folder, or a name that can only be a folder's."""
    if Path(name).is_dir():
        reason = str(error).partition("\n")[0]
        raise ModelUnavailableError(
            f"The folder {name} holds no model that can be loaded ({reason}). Give the folder "
            "that the model and its tokenizer were saved to with save_pretrained."
        ) from error
    try:
        validate_repo_id(str(name))
    except ValueError:
        raise ModelUnavailableError(f"{_no_folder(name)} Check the path.") from None


def _no_folder(name: str) -> str:
    return f"There is no folder {Path(name).absolute()}."


def _why_not_downloaded(name: str, error: Exception) -> str:
    cause: BaseException | None = error
    while cause and not isinstance(cause, RepositoryNotFoundError):
        cause = cause.__cause__
    if cause:
        return f"{_no_folder(name)} Nor has the Hub a public model {name}. Check the name."
    remedy = (
        f"could not be downloaded ({type(error).__name__}). Check the connection to huggingface.co "
        "and the free disk space, unset HF_HUB_OFFLINE, and try again. Once downloaded it works "
        "offline."
    )
    if name in MODEL_REVISIONS:
        return f"The model {name} is not on this computer and {remedy}"
    return f"{_no_folder(name)} Check the name. If it is a model on the Hub, it {remedy}"


def load_model(
    name: str, loader: Any = AutoModel, dtype: torch.dtype | str = torch.float32, **options: Any
) -> Any:
    """A checkpoint in evaluation mode. `loader` is an `AutoModel...` class."""
    return _from_pretrained(loader, name, dtype=dtype, **options).eval()


def load_trained_model(name: str, loader: Any) -> Any:
    """Like `load_model`, but refuse a checkpoint whose missing head would be made up at random."""
    model, report = _from_pretrained(loader, name, dtype=torch.float32, output_loading_info=True)
    if report["missing_keys"]:
        raise InputError(
            f"{name} has no trained weights for {min(report['missing_keys'])}, so its output "
            "would be random. Choose a checkpoint that was trained for this task."
        )
    return model.eval()


class _CompleteTokenizer:
    """With a configuration but no vocabulary in the cache, transformers builds an empty one."""

    @staticmethod
    def from_pretrained(name: str, **options: Any) -> Any:
        tokenizer = AutoTokenizer.from_pretrained(name, **options)
        if len(tokenizer) < 2 * len(tokenizer.all_special_tokens):
            raise OSError(f"{name} has no vocabulary")
        return tokenizer


def load_tokenizer(name: str, **options: Any) -> Any:
    """The checkpoint's tokenizer."""
    return _from_pretrained(_CompleteTokenizer, name, **options)
