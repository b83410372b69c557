"""Train four layers of MiniLM to agree with all six and to tell our pairs apart, then export them.

The loss of a batch is the mean of 1 - cos(student, teacher), weighted, plus the symmetric
cross-entropy of picking each text's partner from the batch. This module imports nothing of
Cognate's, as sentence-transformers needs an older tokenizers than the server does.
"""

import json
import sys
import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from sentence_transformers import SentenceTransformer
from torch import Tensor
from torch.nn import functional

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"

_KEPT_LAYERS = (0, 2, 4, 5)
_LONGEST_TOKENS = 64
_STAGES = (6.0, 2e-4), (1.0, 8e-5)
"""The weight of agreement, and the learning rate."""
_SHARPNESS = 20.0
_WARM_STEPS = 30
_CHUNK = 24


def main(data: Path, output: Path) -> None:
    torch.manual_seed(0)
    stages = json.loads((data / "encoder-batches.json").read_text("utf-8"))
    teacher, student = (SentenceTransformer(TEACHER, device="cpu").eval() for _ in range(2))
    teacher.bfloat16()
    bert = student[0].auto_model
    bert.encoder.layer = torch.nn.ModuleList([bert.encoder.layer[i] for i in _KEPT_LAYERS])
    bert.embeddings.requires_grad_(False)
    for stage, batches in enumerate(stages):
        saved = data / f"encoder-stage-{stage}.pt"
        if not saved.exists():
            _train(student, teacher, batches, *_STAGES[stage])
            torch.save(bert.state_dict(), saved)
        bert.load_state_dict(torch.load(saved))
    _export(student, output)


def _train(
    student: SentenceTransformer,
    teacher: SentenceTransformer,
    batches: list[list[list[str]]],
    agreement_weight: float,
    learning_rate: float,
) -> None:
    layers = list(student[0].auto_model.encoder.parameters())
    optimiser = torch.optim.AdamW(layers, learning_rate, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / _WARM_STEPS, 1 - step / len(batches))
    )
    taught: dict[str, Tensor] = {}
    for step, batch in enumerate(batches):
        left, right, groups = zip(*batch, strict=True)
        texts = [text for text in left + right if text]
        if unseen := [text for text in texts if text not in taught]:
            with torch.no_grad():
                taught.update(zip(unseen, _vectors(teacher, unseen), strict=True))
        with torch.autocast("cpu", torch.bfloat16):
            vectors = _vectors(student, texts)
        agreement = (vectors * torch.stack([taught[text] for text in texts])).sum(1).mean()
        confusion = _confusion(vectors, groups) if all(right) else torch.zeros(())
        (agreement_weight * (1 - agreement) + confusion).backward()
        torch.nn.utils.clip_grad_norm_(layers, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if step % 25 == 0:
            print(f"{step}/{len(batches)}: {agreement:.3f} {confusion:.3f}", flush=True)


def _export(student: SentenceTransformer, output: Path) -> None:
    """Weights keep seven bits, so that processors without VNNI do not overflow."""
    output.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch, "exact.onnx")
        torch.onnx.export(
            _OneText(student[0].auto_model),
            (torch.arange(8),),
            exact,
            input_names=["tokens"],
            dynamic_axes={"tokens": {0: "length"}},
            opset_version=20,
            dynamo=False,
        )
        quantize_dynamic(
            exact,
            output / "model.onnx",
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
    tokenizer = student.tokenizer.backend_tokenizer
    tokenizer.no_padding()
    tokenizer.enable_truncation(_LONGEST_TOKENS)
    tokenizer.save(str(output / "tokenizer.json"), pretty=False)


class _OneText(torch.nn.Module):  # type: ignore[misc]  # torch is not in the project's environment.
    """BERT without batch, mask or token types: token numbers in, a unit vector out."""

    def __init__(self, bert: torch.nn.Module) -> None:
        super().__init__()
        self.embeddings, self.layers = bert.embeddings, bert.encoder.layer
        places = self.embeddings.position_embeddings.weight[:_LONGEST_TOKENS]
        self.places = (places + self.embeddings.token_type_embeddings.weight[0]).detach()

    def forward(self, tokens: Tensor) -> Tensor:
        words = self.embeddings.word_embeddings(tokens)
        hidden = self.embeddings.LayerNorm(words + self.places[: tokens.shape[0]])
        for layer in self.layers:
            heads = layer.attention.self
            shape = -1, heads.num_attention_heads, heads.attention_head_size
            query, key, value = (
                part(hidden).view(shape) for part in (heads.query, heads.key, heads.value)
            )
            scores = query.transpose(0, 1) @ key.permute(1, 2, 0) / shape[2] ** 0.5
            mixed = (scores.softmax(-1) @ value.transpose(0, 1)).transpose(0, 1)
            hidden = layer.attention.output(mixed.reshape(-1, heads.all_head_size), hidden)
            hidden = layer.output(layer.intermediate(hidden), hidden)
        return functional.normalize(hidden.mean(0), dim=0)


def _vectors(model: SentenceTransformer, texts: list[str]) -> Tensor:
    """Texts of like length run together, so that little time goes on padding."""
    order = sorted(range(len(texts)), key=lambda index: len(texts[index]))
    parts = []
    for start in range(0, len(order), _CHUNK):
        tokens = model.tokenizer(
            [texts[index] for index in order[start : start + _CHUNK]],
            padding=True,
            pad_to_multiple_of=4,
            truncation=True,
            max_length=_LONGEST_TOKENS,
            return_tensors="pt",
        )
        parts.append(model(dict(tokens))["sentence_embedding"].float())
    return functional.normalize(torch.cat(parts)[torch.tensor(order).argsort()])


def _confusion(vectors: Tensor, groups: tuple[str, ...]) -> Tensor:
    left, right = vectors.chunk(2)
    akin = torch.tensor([[one == other for one in groups] for other in groups])
    scores = (left @ right.T * _SHARPNESS).masked_fill(akin.fill_diagonal_(False), -1e4)
    partners = torch.arange(len(groups))
    return sum(functional.cross_entropy(side, partners) for side in (scores, scores.T)) / 2


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
