"""Lean LLVM code for the arrays inside records, and the compiler passes that our kernels need.

Numba builds a whole array header for each mention of such an array, and tests each index for being negative. Their
shapes are constants, so here an element is one address calculation. A negative index does not count from the end:
with NUMBA_BOUNDSCHECK=1 it is an error, like one that is too large.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.compiler import DefaultPassBuilder
from numba.core.compiler_machinery import PassManager, register_pass
from numba.core.ir import SetAttr
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

# Passes for features that kernels do not use. Each would walk every function, often more than once.
_UNUSED_PASSES = {
    "with_lifting",
    "inline_closure_likes",
    "rewrite_semantic_constants",
    "Rewrite dynamic raises",
    "make_function_op_code_to_jit_function",
    "inline_inlinables",
    "find_literally",
    "literal_unroll",
    "LiteralPropagation",
    "nopython_rewrites",
    "dead_branch_prune",
    "dump_parfor_diagnostics",
}


def _is_element(array: Any, index: Any) -> bool:
    indexes = index.types if isinstance(index, types.BaseTuple) else [index]
    whole = isinstance(array, types.NestedArray) and len(indexes) == array.ndim
    return whole and all(isinstance(kind, types.Integer) for kind in indexes)


class _Lower(Lower):
    def delvar(self, name: str) -> None:
        """Nothing is reference counted."""

    def lower_expr(self, resty: Any, expr: Any) -> Any:
        if expr.op == "getattr" and isinstance(record := self.typeof(expr.value.name), types.Record):
            if isinstance(resty, types.NestedArray):
                return self._nested_array(resty, self.loadvar(expr.value.name), record.offset(expr.attr))
            with self._own_memory((record.size, expr.attr)):
                return super().lower_expr(resty, expr)
        if expr.op in ("getitem", "static_getitem"):
            index = expr.index if expr.op == "getitem" else expr.index_var
            if index is not None and _is_element(self.typeof(expr.value.name), self.typeof(index.name)):
                array, address = self.typeof(expr.value.name), self._address(expr.value, index)
                with self._own_memory((array.shape, array.strides)):
                    value = self.context.unpack_value(self.builder, array.dtype, address)
                return self.context.cast(self.builder, value, array.dtype, resty)
        return super().lower_expr(resty, expr)

    def lower_setitem(self, target_var: Any, index_var: Any, value_var: Any, signature: Any) -> None:
        array, given = self.typeof(target_var.name), self.typeof(value_var.name)
        if not _is_element(array, self.typeof(index_var.name)) or isinstance(given, types.Record):
            super().lower_setitem(target_var, index_var, value_var, signature)
            return
        value = self.context.cast(self.builder, self.loadvar(value_var.name), given, array.dtype)
        address = self._address(target_var, index_var)
        with self._own_memory((array.shape, array.strides)):
            self.context.pack_value(self.builder, array.dtype, value, address)

    def lower_inst(self, inst: Any) -> None:
        if isinstance(inst, SetAttr) and isinstance(self.typeof(inst.value.name), types.Number | types.Boolean):
            with self._own_memory((self.typeof(inst.target.name).size, inst.attr)):
                super().lower_inst(inst)
        else:
            super().lower_inst(inst)

    @contextmanager
    def _own_memory(self, label: object) -> Iterator[None]:
        """Tell LLVM that the fields read and written within overlap none with another label.

        It can then keep a field in a register across writes to others. Whatever has no label may overlap anything.
        """
        block, first, module = self.builder.block, len(self.builder.block.instructions), self.module
        yield
        zero = ir.IntType(64)(0)
        kind = module.add_metadata([str(label), module.add_metadata(["evenhand records"]), zero])
        for instruction in block.instructions[first:]:
            if instruction.opname in ("load", "store") and not isinstance(instruction.operands[-1], ir.AllocaInstr):
                instruction.set_metadata("tbaa", module.add_metadata([kind, kind, zero]))

    def _nested_array(self, kind: Any, record: Any, offset: int) -> Any:
        model = self.context.data_model_manager[kind]
        known = {"nitems": kind.nitems, "itemsize": kind.strides[-1], "shape": kind.shape, "strides": kind.strides}
        header = model.get_value_type()
        fields = [ir.Constant(part, known.get(name)) for name, part in zip(model._fields, header.elements, strict=True)]
        data = cgutils.get_record_member(self.builder, record, offset, self.context.get_data_type(kind.dtype))
        return self.builder.insert_value(ir.Constant(header, fields), data, model.get_field_position("data"))

    def _address(self, array_var: Any, index_var: Any) -> Any:
        array, kind, builder = self.typeof(array_var.name), self.typeof(index_var.name), self.builder
        given = self.loadvar(index_var.name)
        if isinstance(kind, types.BaseTuple):
            indexes = list(zip(cgutils.unpack_tuple(builder, given), kind.types, strict=True))
        else:
            indexes = [(given, kind)]
        position = self.context.data_model_manager[array].get_field_position("data")
        address = builder.extract_value(self.loadvar(array_var.name), position)
        for (index, index_kind), length, stride in zip(indexes, array.shape, array.strides, strict=True):
            index = self.context.cast(builder, index, index_kind, types.intp)
            if self.context.enable_boundscheck:
                with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, index.type(length))):
                    self.return_exception(IndexError, (f"index out of bounds at {self.loc.short()}",))
            steps = builder.mul(index, index.type(stride // array.strides[-1]))
            address = builder.gep(address, [steps], inbounds=True)
        return address


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(NativeLowering):
    _name = "evenhand_lowering"
    lowering_class = _Lower


def pipeline(state: Any) -> Any:
    """Numba's usual pipeline, with our lowering and without the unused passes."""
    manager = PassManager("evenhand")
    for step, about in DefaultPassBuilder.define_nopython_pipeline(state).passes:
        if step._name not in _UNUSED_PASSES:
            manager.add_pass(_Lowering if step is NativeLowering else step, about)
    manager.finalize()
    return manager
