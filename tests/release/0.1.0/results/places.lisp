(define-model places
  (sgp :esc t :bll 0.5 :ans 0.3 :lf 0.1 :rt -1)
  (chunk-type task studied asked)
  (chunk-type item place digit)
  (goal-focus (isa task studied 0))

  (p look
     =visual-location>
   ==>
     +visual> cmd move-attention screen-pos =visual-location)

  (p study
     =goal> studied =count
     =visual> value =digit - value "forward"
     ?visual> buffer requested              ; not the re-encoding of a changed screen
     !bind! =place (1+ =count)
   ==>
     =goal> studied =place
     +imaginal> place =place digit =digit)

  (p store                                  ; harvesting sends the chunk to memory
     =imaginal>
   ==>)

  (p start-recall
     =goal> asked nil
     =visual> value "forward"
   ==>
     =goal> asked 1
     +retrieval> place 1)

  (p type-digit
     =goal> asked =place
     =retrieval> digit =digit
     !bind! =next (1+ =place)
   ==>
     =goal> asked =next
     +manual> cmd press-key key =digit
     +retrieval> place =next)

  (p finish
     =goal>
     ?retrieval> buffer failure
   ==>
     -goal>
     +manual> cmd press-key key "return"))
