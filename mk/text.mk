# text.mk: the functions on texts and lists that make lacks. It reads nothing.

# Characters that make's syntax would otherwise take.
mk.empty :=
mk.space := $(mk.empty) $(mk.empty)
mk.tab   := $(mk.empty)	$(mk.empty)
mk.comma := ,
mk.hash  := \#
define mk.newline


endef

# $(call mk.quote,TEXT): TEXT as one word for the shell.
mk.quote = '$(subst ','\'',$1)'

# $(call mk.assign,NAME,TEXT): an assignment for the shell.
mk.assign = $1=$(call mk.quote,$2)

# $(call mk.same,A,B): not empty when the two texts are equal.
mk.same = $(and $(findstring |$1|,|$2|),$(findstring |$2|,|$1|))

# $(call mk.contains,NEEDLES,TEXT): those of NEEDLES that stand anywhere in TEXT.
mk.contains = $(strip $(foreach needle,$1,$(findstring $(needle),$2)))

# $(call mk.without,PATTERNS,TEXT): filter-out, but a text with nothing to remove keeps its spacing.
mk.without = $(if $(filter $1,$2),$(filter-out $1,$2),$2)

# $(call mk.tie,OPTION,FLAGS): `-x cu` becomes `-x=cu`, one word that a pattern can match.
mk.tie = $(subst $(mk.space)$1 , $1=, $2)

# $(call mk.reverse,WORDS)
mk.reverse = $(if $1,$(call mk.reverse,$(wordlist 2,$(words $1),$1)) $(firstword $1))

# $(call mk.select,PREDICATE,WORDS), and its opposite: the words for which $(call PREDICATE,word) is not empty.
mk.select = $(strip $(foreach each,$2,$(if $(strip $(call $1,$(each))),$(each))))
mk.reject = $(filter-out $(mk.select),$2)

# $(call mk.tabulate,TABLE,FUNCTION,WORDS): sets TABLE.word to $(call FUNCTION,word), for each word.
mk.tabulate = $(foreach each,$3,$(eval $1.$(each) := $$(call $2,$(each))))

# $(call mk.reach,NAME,EDGES): what can be reached from NAME, where $(call EDGES,X) lists X's neighbours.
# A depth-first walk that puts each name in front as it leaves it gives the order that a linker wants.
mk.reach = $(strip $(eval mk.seen :=) $(eval mk.order :=) $(call mk.visit,$1,$2) $(filter-out $1,$(mk.order)))
mk.visit = $(if $(filter $1,$(mk.seen)),, \
  $(eval mk.seen += $1) \
  $(foreach next,$(call mk.reverse,$(strip $(call $2,$1))),$(call mk.visit,$(next),$2)) \
  $(eval mk.order := $1 $(mk.order)))
