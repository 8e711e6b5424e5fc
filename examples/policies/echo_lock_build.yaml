# Forces the Drifter's Echo-Lock build, and leaves every other decision to heuristic.
#   echospire sweep --class drifter --policy examples/policies/echo_lock_build.yaml --policy heuristic
otherwise: heuristic

reward:
  - ids: [mark_target, double_tap]
  # By effect, so that a new Echo-Lock card joins the build.
  - {if: action.kind == card and action.echo_lock > 0, best: action.echo_lock}
  - {if: action.kind != card}
  - {do: done}

shop:
  - {if: action.kind == card and action.echo_lock > 0, best: action.echo_lock}
