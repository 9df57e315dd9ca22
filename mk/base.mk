# base.mk: the facts of this run of make, and the small functions that every fragment uses.
#
# Sets  mk.dir, mk.sh   where the library and its scripts are
#       mk.switches     make's one-letter options
#       mk.dry          not empty under -n, -q and -t, when nothing may be written
#       mk.building     empty when every goal can do without a compiler
#       CUDA_MK_OWNER   the process id of the make that was typed, whose locks its sub-makes share

ifndef mk.dir
mk.dir := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
mk.sh  := $(mk.dir)/sh

ifneq ($(filter 3.% 4.0,$(MAKE_VERSION)),)
  $(error cuda.mk needs GNU Make 4.1 or newer, and this is $(MAKE_VERSION))
endif

# The one-letter options come first in MFLAGS. A Makefile may have added words to MAKEFLAGS.
mk.switches := $(filter-out --% -I% -O% -j% -l%,$(firstword $(MFLAGS)))
mk.dry      := $(strip $(foreach switch,n q t,$(findstring $(switch),$(mk.switches))))
mk.building := $(filter-out help clean clobber distclean,$(or $(MAKECMDGOALS),all))

mk.pid := $(notdir $(realpath /proc/self))
export CUDA_MK_OWNER := $(or $(CUDA_MK_OWNER),$(mk.pid))

include $(mk.dir)/text.mk

# $(call mk.fail,TEXT): stops make.
mk.fail = $(error cuda.mk: $1)

# $(call mk.forbid,WORDS,MESSAGE): stops make with $(call MESSAGE,word) if there is any word.
mk.forbid = $(if $(strip $1),$(call mk.fail,$(strip $(call $2,$(firstword $1)))))

# $(call mk.suggest,WORD,VALID): a sentence that names the nearest valid word, if one is near.
mk.suggest = $(call mk.script,nearest,$(call mk.quote,$1) $(call mk.quote,$2))

# Of a VARIABLE: not empty when its value is merely inherited, was written in a Makefile, or was typed.
mk.from-environment = $(filter environment,$(origin $1))
mk.is-written       = $(filter file,$(origin $1))
mk.is-typed         = $(filter command,$(origin $1))

# $(call mk.ignore-environment,VARIABLES): for common words, which shells export for other purposes.
mk.ignore-environment = $(foreach v,$(call mk.select,mk.from-environment,$1),$(eval override undefine $v))

# $(call mk.script,NAME,ARGUMENTS): what sh/NAME.sh prints.
mk.script = $(shell bash $(mk.sh)/$1.sh $2)

# $(call mk.load,ANSWER): takes in a script's assignments. Each ends with `;;`, since $(shell) loses newlines.
mk.load = $(eval $(subst ;;,$(mk.newline),$1))

# Of a FILE: its text on one line, and its lines as words, without their blanks. A missing one gives nothing.
# Make 4.1 cannot read a file itself.
ifneq ($(filter 4.1 4.1.%,$(MAKE_VERSION)),)
  mk.read       = $(shell tr -d '\n' 2>/dev/null <$1)
  mk.read-lines = $(shell tr -d ' \t' 2>/dev/null <$1)
else
  mk.read       = $(subst $(mk.newline),,$(file <$1))
  mk.read-lines = $(strip $(subst $(mk.tab),,$(subst $(mk.space),,$(file <$1))))
endif

# $(call mk.open,FOLDERS): claims these build folders, and sets mk.changed.OUTPUT to an input that has changed.
mk.open = $(call mk.load,$(call mk.script,open,$(CUDA_MK_OWNER) $(if $(mk.dry),look,claim) $1)) \
  $(if $(mk.refusal),$(call mk.fail,$(mk.refusal)))

# $(call mk.beside,FILE,SUFFIX): the hidden file in which something about FILE is kept.
mk.beside = $(dir $1).$(notdir $1).$2

# $(call mk.record,OUTPUT): how it was made; nothing if one of its inputs has changed since.
mk.record = $(if $(mk.changed.$1),,$(call mk.read,$(call mk.beside,$1,cmd)))
endif
