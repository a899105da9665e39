;;; Clicks one of three buttons again and again, and learns by utility which pays best.

(clear-all)

(define-model bandit
  (sgp :v nil :esc t :ul t :egs 1 :needs-mouse t :model-warnings nil)
  (chunk-type task step)
  (define-chunks (choose isa chunk) (point isa chunk) (click isa chunk))
  (goal-focus (isa task step choose))

  (p choose-red
     =goal> isa task step choose
     ?visual> state free
     ?manual> state free
   ==>
     =goal> step point
     +visual-location> isa visual-location kind oval color red)

  (p choose-green
     =goal> isa task step choose
     ?visual> state free
     ?manual> state free
   ==>
     =goal> step point
     +visual-location> isa visual-location kind oval color green)

  (p choose-blue
     =goal> isa task step choose
     ?visual> state free
     ?manual> state free
   ==>
     =goal> step point
     +visual-location> isa visual-location kind oval color blue)

  (p point
     =goal> isa task step point
     =visual-location> isa visual-location kind oval
   ==>
     =goal> step click
     +visual> isa move-attention screen-pos =visual-location
     +manual> isa move-cursor loc =visual-location)

  (p click
     =goal> isa task step click
     =visual>
     ?manual> state free
   ==>
     =goal> step choose
     +manual> isa click-mouse))
