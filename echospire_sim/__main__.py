from echospire_sim.cli import main

main()
