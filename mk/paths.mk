# paths.mk: lets a path that was typed in one folder mean the same in another.
#
# Reads  CUDA_MK_TOP, CUDA_MK_PATH  which subdirs.mk sets for each of SUBDIRS
# Sets   mk.top, mk.path            the way from here to the folder where make was typed, and the way back: empty there

# A parent project speaks through the environment, and to this make alone.
mk.top  := $(or $(CUDA_MK_TOP),.)
mk.path := $(CUDA_MK_PATH)
unexport CUDA_MK_TOP CUDA_MK_PATH CUDA_MK_PROBES

# The variables that may hold a relative path: as their whole value, as a command, or among flags.
mk.path-variables := CUDA_PATH BUILD_DIR HOSTFILE PREFIX DESTDIR
mk.tool-variables := NVCC HOST_COMPILER CXX CC AR MPICXX MPIEXEC CCACHE EXEC
mk.flag-variables := CPPFLAGS CFLAGS CXXFLAGS NVCCFLAGS LDFLAGS LDLIBS EXTRA_NVCCFLAGS EXTRA_CCFLAGS EXTRA_LDFLAGS

# Of FOLDER,VALUE: the value with its relative paths started at FOLDER. A tool without a slash is one on PATH.
mk.path-from  = $(if $(filter /% ~%,$(firstword $2)),,$1/)$2
mk.tool-from  = $(if $(findstring /,$(firstword $2)),$(mk.path-from),$2)
mk.flags-from = $(call mk.script,flags-from,$(call mk.quote,$1) $(call mk.quote,$2))

# $(call mk.value-from,FOLDER,VALUE,VARIABLE): whichever of those suits the variable.
mk.value-from = $(if $2,$(or \
  $(if $(filter $3,$(mk.path-variables)),$(mk.path-from)), \
  $(if $(filter $3,$(mk.tool-variables)),$(mk.tool-from)), \
  $(if $(filter $3,$(mk.flag-variables)),$(mk.flags-from)), \
  $2))

# $(call mk.rebase,PATH): a path of the top project's, as seen from here.
mk.rebase = $(call mk.path-from,$(mk.top),$1)

# $(call mk.inside,PATHS): in a form that cannot lead out of the folder that it is put in.
mk.inside = $(subst ../,+up/,$(patsubst /%,+root/%,$1))

# $(call mk.is-awkward,NAME): it holds a character that make would read as syntax, or the shell would.
mk.awkward-characters := $(mk.hash) $$ : ; = % ' " ` \ & | < > ( ) * ? [ ] ,
mk.is-awkward = $(call mk.contains,$(mk.awkward-characters),$1)
