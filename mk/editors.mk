# editors.mk: compile_commands.json, for clangd and the editors that read it.
#
# clangd does not know nvcc's options, so a .cu file is given the clang command that means the same.
#
# Reads  the commands that compile.mk prepares

# clang's CUDA headers include a few files that newer or smaller toolkits lack. Empty ones stand in.
mk.clang-shims := $(mk.out)/clang-shims

# $(call mk.joined,FLAGS): each option in one word with its value, so that $(filter) takes both.
mk.joined = $(subst -D ,-D,$(subst -I ,-I,$(subst -isystem ,-isystem,$(subst -include ,-include,$(strip $1)))))

# $(call mk.clang-cuda,TARGET,SOURCE): what clang needs for CUDA, and those of nvcc's flags that it shares.
mk.clang-cuda = -x cuda --cuda-host-only -nocudalib -Wno-unknown-cuda-version \
  --cuda-path=$(call mk.quote,$(CUDA_PATH)) -idirafter $(mk.clang-shims) $(if $(mk.is-rdc),-fgpu-rdc) \
  $(filter -D% -U% -I% -isystem% -include% -std=%,$(call mk.joined,$(mk.own-nvcc-flags)))

# $(call mk.editor-command.KIND,TARGET,SOURCE)
mk.editor-command.cu  = clang++ $(mk.cxx-flags) $(strip $(mk.clang-cuda))
mk.editor-command.cpp = $(mk.compiler)
mk.editor-command.c   = $(mk.compiler)

# $(call mk.editor-entry,TARGET,SOURCE,KIND): two lines, for the script to turn into JSON.
mk.editor-entry   = $(file >>$(mk.out)/commands,$2$(mk.newline)$(mk.editor-command.$3) -c $2)
mk.editor-entries = $(file >$(mk.out)/commands) $(foreach t,$(mk.built),$(call mk.each-source,$t,mk.editor-entry))

.PHONY: compile_commands.json
$(call mk.hand-down,compile_commands.json)
compile_commands.json: mk.toolchain
	$(if $(mk.dry),,$(strip $(mk.editor-entries)))
	@bash $(mk.sh)/compile-commands.sh $(mk.out)/commands $(mk.clang-shims) $(mk.subdirs)
