# built-ins.mk: the little that changes in make's own rules. Unlike -r, this leaves them to the project.
#
# Reads  TARGET_ARCH

# Half of a generated file must not pass for the whole.
.DELETE_ON_ERROR:

# Make would search its rules for a way to make each source and header. Known suffixes cut that search short,
# and so does cancelling the rules for RCS, SCCS and CWEB.
.SUFFIXES: .mk .cu .cuh .cxx .hpp .hxx .hh .inc .inl
%:: %,v
%:: RCS/%,v
%:: RCS/%
%:: s.%
%:: SCCS/s.%
%.c: %.w
%.c: %.w %.ch

# The rules pass TARGET_ARCH to the compiler, which takes `aarch64` for a file.
ifdef TARGET_ARCH
  $(foreach v,COMPILE.c COMPILE.cc LINK.c LINK.cc LINK.o,$(eval $v = $(subst $$(TARGET_ARCH),,$(value $v))))
endif
