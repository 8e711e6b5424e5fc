# Other names for the gains and weights, which weights' files and scripts' `action.` names may use.
strength: attack_bonus
breach: exposure
drag: weakness
stasis: stun
intercept: taunt
density: kept_block
echo_lock: priming
overload: debt
evasion: dodge
overload_percent: credit_percent
lock_boost: primer_boost
