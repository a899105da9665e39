;;; Reads a letter and types it. It is written for ACT-R 7, as are the two drivers beside it.

(clear-all)

(define-model typist
  (sgp :esc t :v nil :randomize-time t)

  (p look
     =visual-location>
     ?visual> state free
   ==>
     +visual> cmd move-attention screen-pos =visual-location)

  (p type
     =visual> value =letter
     ?manual> state free
   ==>
     +manual> cmd press-key key =letter))
