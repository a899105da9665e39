;;; Reads what appears, and presses J if it can retrieve a word of that spelling and F if it cannot.
;;; Each retrieval is a use of the word, which raises its base level.
(define-model lexical-decision
  (sgp :esc t :bll 0.5 :blc 2 :rt -2.5 :lf 0.06)

  (chunk-type word spelling)

  (p look
     =visual-location>
     ?visual> state free
   ==>
     +visual> cmd move-attention screen-pos =visual-location)

  (p look-up
     =visual> value =text
     ?retrieval> state free
   ==>
     +retrieval> isa word spelling =text)

  (p say-word
     =retrieval> isa word
     ?manual> state free
   ==>
     +manual> cmd press-key key "j")

  (p say-nonword
     ?retrieval> buffer failure
     ?manual> state free
   ==>
     -retrieval>
     +manual> cmd press-key key "f"))
