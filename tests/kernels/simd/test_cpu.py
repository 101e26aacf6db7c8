import pytest

from kernels.simd import cpu


@pytest.mark.parametrize(
    ("triple", "neon"),
    [("arm64-apple-darwin24.0.0", True), ("aarch64-unknown-linux-gnu", True), ("x86_64-apple-darwin", False)],
)
def test_neon_is_known_where_llvm_reports_no_features(monkeypatch, triple, neon):
    monkeypatch.setattr(cpu, "TRIPLE", triple)
    monkeypatch.setattr(cpu, "FEATURES", "")
    assert (cpu.has("neon"), cpu.has("avx2")) == (neon, False)
