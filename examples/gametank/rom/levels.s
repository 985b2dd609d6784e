; The levels in playing order, as hailshot-level made them from ../levels.

.export _levels

.rodata
_levels:  .addr pistons, belts, sentries, storm, 0
pistons:  .incbin "pistons.bin"
belts:    .incbin "belts.bin"
sentries: .incbin "sentries.bin"
storm:    .incbin "storm.bin"
