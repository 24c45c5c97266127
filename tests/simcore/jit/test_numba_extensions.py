"""Each of our extensions of numba's internals, alone, so that an upgrade of numba fails by name."""

import gc

import numpy as np
import pytest
from numba import typeof
from numba.core.caching import NullCache
from numba.core.compiler import DefaultPassBuilder
from numba.core.errors import TypingError

from simcore.jit import compiler, lanes, lowering
from simcore.jit.addresses import address_of, call, record_address, record_at
from simcore.jit.bits import clear_record, copy_record, copy_start, count, lowest, members
from simcore.jit.cache import Sources
from simcore.jit.compiler import inlined, kernel, rare
from simcore.jit.records import UNCOMPILED, Record, field, new

pytestmark = pytest.mark.skipif(UNCOMPILED, reason="Nothing is compiled.")


class Inner(Record):
    value: int = field(np.int16)


class Outer(Record):
    small: int = field(np.int8)
    grid: list = field(np.int32, 3, 4)
    inners: list = field(Inner, 2)
    floats: list = field(np.float32, 8)


@pytest.fixture
def entry(monkeypatch):
    monkeypatch.setattr(compiler, "Cache", lambda name, sources: NullCache())
    return lambda function: compiler.entry(function, Sources("test", ()))


def test_an_entry_links_the_kernels_that_it_reaches_only_through_others(entry):
    @inlined
    def doubled(x):
        return 2 * x

    @kernel
    def odd(x):
        return doubled(x) + 1

    @kernel
    def square_of_odd(x):
        return odd(x) * odd(x)

    assert entry(lambda x: square_of_odd(x))(3) == 49


def test_a_kernel_is_compiled_once_for_every_width_and_constant(entry):
    @kernel
    def squared(x):
        return x * x

    record = new(Outer)
    record.small, record.grid[0, 0] = 100, 100_000
    assert entry(lambda r: squared(r.small) + squared(r.grid[0, 0]) + squared(3))(record) == 10**4 + 10**10 + 9
    assert len(squared.signatures) == 1


def test_python_cannot_call_a_kernel():
    with pytest.raises(TypeError, match="only compiled code"):
        kernel(lambda x: x)(1)


def test_the_passes_that_we_drop_or_replace_are_still_numbas(entry, monkeypatch):
    found, usual = [], DefaultPassBuilder.define_nopython_pipeline

    def recorded(state):
        manager = usual(state)
        found.extend(step for step, _ in manager.passes)
        return manager

    monkeypatch.setattr(DefaultPassBuilder, "define_nopython_pipeline", recorded)
    assert entry(lambda x: x + 1)(1) == 2
    assert lowering.NativeLowering in found
    assert {step._name for step in found} >= lowering._UNUSED_PASSES


def test_a_record_is_written_out_only_once():
    assert repr(typeof(new(Outer))) is repr(typeof(new(Outer)))


def test_the_garbage_collector_runs_again_after_a_compile_that_fails(entry):
    with pytest.raises(TypingError):
        entry(lambda r: r + 1)(new(Outer))
    assert gc.isenabled()


def test_arrays_in_records_are_laid_out_as_numpy_has_them(entry):
    def fill(r):
        for row in range(3):
            for column in range(4):
                r.grid[row, column] = 10 * row + column
        r.inners[1].value = r.grid[2][3]

    record = new(Outer)
    entry(fill)(record)
    assert record.grid.tolist() == [[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]
    assert record.inners["value"].tolist() == [0, 23]


@pytest.mark.parametrize("column", [-1, 4])
def test_the_bounds_check_refuses_an_index_outside_its_own_axis(entry, column):
    with pytest.raises(IndexError):
        entry(lambda r, at: r.grid[1, at])(new(Outer), column)


def test_a_write_is_seen_through_every_other_way_to_the_same_field(entry):
    def overwrite(one, same):
        one.small, one.grid[1, 2] = 1, 1
        same.small, same.grid[1][2] = 2, 3
        return one.small + one.grid[1, 2]

    record = new(Outer)
    assert entry(overwrite)(record, record) == 5


@pytest.mark.parametrize("chosen", [[0], [3, 5, 62], range(63)])
def test_sets_of_bits(entry, chosen):
    def read(bits):
        total = 0
        for member in members(bits):
            total += member
        return count(bits), lowest(bits), total

    assert entry(read)(sum(1 << member for member in chosen)) == (len(chosen), min(chosen), sum(chosen))


def test_a_record_is_copied_and_cleared_whole_and_later_reads_see_it(entry):
    def move(target, source):
        target.small = 1
        copy_record(target, source)
        clear_record(source)
        return target.small, source.small

    target, source = new(Outer), new(Outer)
    source.small, source.floats[7] = 9, 1.5
    assert entry(move)(target, source) == (9, 0)
    assert (target.floats[7], source.floats[7]) == (1.5, 0)


def test_lanes(entry):
    def work(r):
        numbers = lanes.load(r.floats)
        lanes.store(r.floats, lanes.where(0b11, 0.0, 2 * numbers + 1))
        return lanes.total(numbers), lanes.highest(numbers), lanes.equal(numbers, 3.0), lanes.lane(lanes.grown(1.0), 0)

    record = new(Outer)
    record.floats[:] = range(8)
    assert entry(work)(record) == (28, 7, 1 << 3, pytest.approx(np.e, rel=0.07))
    assert record.floats.tolist() == [0, 0, 5, 7, 9, 11, 13, 15]


def test_a_call_by_address_reaches_another_unit_with_its_arguments_widened(entry):
    @kernel
    def weighed(r, amounts, times, share):
        r.small += 1
        return amounts[1] * times + int(share * 4)

    record, amounts = new(Outer), np.array([0, 1000])
    record.small, record.floats[0] = -3, 0.5
    address = entry(lambda r, a: address_of(weighed, (r, a, 0, 0.0)))(record, amounts)
    assert record.small == -3
    assert entry(lambda at, r, a: call(at, (r, a, r.small, r.floats[0])))(address, record, amounts) == -3000 + 2
    assert record.small == -2


def test_a_record_passes_by_its_address_through_a_unit_that_does_not_know_it(entry):
    @kernel
    def mark(r):
        r.grid[2, 3] = 7

    record = new(Outer)
    addresses = entry(lambda r: (address_of(mark, (r,)), record_address(r)))(record)
    entry(lambda code, data: call(code, (record_at(data),)))(*addresses)
    assert record.grid[2, 3] == 7


def test_what_was_read_before_a_call_by_address_is_read_again_after_it(entry):
    @kernel
    def bump(r):
        r.small += 1

    def around(at, r):
        before = r.small
        call(at, (r,))
        return r.small - before

    assert entry(around)(entry(lambda r: address_of(bump, (r,)))(new(Outer)), new(Outer)) == 1


@pytest.mark.parametrize(("column", "error", "text"), [(4, IndexError, "out of bounds"), (0, ValueError, "No zeros")])
def test_an_error_in_a_kernel_called_by_address_reaches_python(entry, column, error, text):
    @kernel
    def read(r, at):
        if at == 0:
            raise ValueError("No zeros")
        return r.grid[1, at] + 1

    def go_on(address, r, at):
        call(address, (r, at))
        r.small = 1

    record = new(Outer)
    with pytest.raises(error, match=text):
        entry(go_on)(entry(lambda r: address_of(read, (r, 0)))(record), record, column)
    assert record.small == 0


def test_a_kernel_whose_result_would_be_misread_has_no_address(entry):
    half = kernel(lambda x: x / 2)
    with pytest.raises(TypeError, match="int64 or nothing"):
        entry(lambda x: address_of(half, (x,)))(1)


class Long(Record):
    numbers: list = field(np.int8, 1000)


@pytest.mark.parametrize("size", [1, 128, 129, 700])
def test_the_start_of_a_record_is_copied_alone(entry, size):
    target, source = new(Long), new(Long)
    source.numbers[:] = 9
    entry(lambda target, source, size: copy_start(target, source, size))(target, source, size)
    assert target.numbers[:size].all() and not target.numbers[size + 128 :].any()


@pytest.mark.parametrize(("decorator", "kept_apart"), [(kernel, False), (rare, True)])
def test_only_a_rare_kernel_is_kept_out_of_its_caller(entry, decorator, kept_apart):
    @decorator
    def tripled(x):
        return 3 * x

    compiled = entry(lambda x: tripled(x) + 1)
    assert compiled(2) == 7
    functions = compiled.overloads[compiled.signatures[0]].library._final_module.functions
    assert any("tripled" in function.name for function in functions) == kept_apart
