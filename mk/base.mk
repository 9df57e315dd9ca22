# base.mk: the small functions that every fragment uses, and the facts of this run of make.
#
# Sets  mk.dir, mk.sh   where the library and its scripts are
#       mk.dry          not empty under -n, -q and -t, when nothing may be written
#       mk.building     empty when every goal can do without a compiler
#
# A function that is named without `call`, as in $(mk.select) below, is given its caller's arguments.

ifndef mk.dir
mk.dir := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
mk.sh  := $(mk.dir)/sh

ifneq ($(filter 3.% 4.0,$(MAKE_VERSION)),)
  $(error cuda.mk needs GNU Make 4.1 or newer, and this is $(MAKE_VERSION))
endif

# Characters that make's syntax would otherwise take.
mk.empty :=
mk.space := $(mk.empty) $(mk.empty)
mk.comma := ,
mk.hash  := \#
define mk.newline


endef

# The one-letter options come first in MFLAGS. A Makefile may have added words to MAKEFLAGS.
mk.switches := $(filter-out --% -I% -O% -j% -l%,$(firstword $(MFLAGS)))
mk.dry      := $(strip $(foreach switch,n q t,$(findstring $(switch),$(mk.switches))))
mk.building := $(filter-out help clean clobber distclean,$(or $(MAKECMDGOALS),all))

# The process id of this make, and of the one that was typed, whose locks its sub-makes share.
mk.pid := $(notdir $(realpath /proc/self))
export CUDA_MK_OWNER := $(or $(CUDA_MK_OWNER),$(mk.pid))

# $(call mk.fail,TEXT): stops make.
mk.fail = $(error cuda.mk: $1)

# $(call mk.quote,TEXT): TEXT as one word for the shell.
mk.quote = '$(subst ','\'',$1)'

# $(call mk.assign,NAME,TEXT): an assignment for the shell.
mk.assign = $1=$(call mk.quote,$2)

# $(call mk.same,A,B): not empty when the two texts are equal.
mk.same = $(and $(findstring |$1|,|$2|),$(findstring |$2|,|$1|))

# $(call mk.contains,NEEDLES,TEXT): those of NEEDLES that stand anywhere in TEXT.
mk.contains = $(strip $(foreach needle,$1,$(findstring $(needle),$2)))

# $(call mk.select,PREDICATE,WORDS), and its opposite: the words for which $(call PREDICATE,word) is not empty.
mk.select = $(strip $(foreach each,$2,$(if $(strip $(call $1,$(each))),$(each))))
mk.reject = $(filter-out $(mk.select),$2)

# $(call mk.tabulate,TABLE,FUNCTION,WORDS): sets TABLE.word to $(call FUNCTION,word), for each word.
mk.tabulate = $(foreach each,$3,$(eval $1.$(each) := $$(call $2,$(each))))

# $(call mk.forbid,WORDS,MESSAGE): stops make with $(call MESSAGE,word) if there is any word.
mk.forbid = $(if $(strip $1),$(call mk.fail,$(strip $(call $2,$(firstword $1)))))

# $(call mk.without,PATTERNS,TEXT): filter-out, but a text with nothing to remove keeps its spacing.
mk.without = $(if $(filter $1,$2),$(filter-out $1,$2),$2)

# $(call mk.from-environment,VARIABLE): not empty when its value is merely inherited.
mk.from-environment = $(filter environment,$(origin $1))

# $(call mk.ignore-environment,VARIABLES): for common words, which shells export for other purposes.
mk.ignore-environment = $(foreach v,$(call mk.select,mk.from-environment,$1),$(eval override undefine $v))

# $(call mk.beside,FILE,SUFFIX): the hidden file in which something about FILE is kept.
mk.beside = $(dir $1).$(notdir $1).$2

# $(call mk.read,FILE): its text on one line; nothing if it is missing. Make 4.1 cannot read a file itself.
ifeq ($(filter 4.1 4.1.%,$(MAKE_VERSION)),)
  mk.read = $(subst $(mk.newline),,$(file <$1))
else
  mk.read = $(shell tr -d '\n' 2>/dev/null <$1)
endif

# $(call mk.record,OUTPUT): how it was made; nothing if one of its inputs has changed since.
mk.record = $(if $(mk.changed.$1),,$(call mk.read,$(call mk.beside,$1,cmd)))

# $(call mk.load,TEXT): takes in a script's answer: assignments that each end with `;;`.
mk.load = $(eval $(subst ;;,$(mk.newline),$1))

# $(call mk.script,NAME,ARGUMENTS): what sh/NAME.sh prints.
mk.script = $(shell bash $(mk.sh)/$1.sh $2)

# $(call mk.open,FOLDERS): claims these build folders and sets mk.changed.OUTPUT where an input has changed.
mk.open = $(call mk.load,$(call mk.script,open,$(CUDA_MK_OWNER) $(if $(mk.dry),look,claim) $1)) \
  $(if $(mk.refusal),$(call mk.fail,$(mk.refusal)))
endif
