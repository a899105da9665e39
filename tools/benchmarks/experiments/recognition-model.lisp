;;; Studies words in black, and then says whether each word in red was among them.

(clear-all)

(define-model recognition
  (sgp :v nil :esc t :bll 0.5 :ans 0.3 :rt -2 :lf 0.3)
  (chunk-type episode word)
  (chunk-type task step)
  (define-chunks (read isa chunk) (store isa chunk) (decide isa chunk))
  (goal-focus (isa task step read))

  (p look
     =goal> isa task step read
     =visual-location>
     ?visual> state free
   ==>
     +visual> isa move-attention screen-pos =visual-location)

  (p study
     =goal> isa task step read
     =visual> isa text value =word color black
     ?imaginal> state free
   ==>
     =goal> step store
     +imaginal> isa episode word =word
     +visual> isa clear)

  (p store
     =goal> isa task step store
     =imaginal> isa episode
   ==>
     =goal> step read)

  (p test
     =goal> isa task step read
     =visual> isa text value =word color red
   ==>
     =goal> step decide
     +retrieval> isa episode word =word
     +visual> isa clear)

  (p answer-old
     =goal> isa task step decide
     =retrieval> isa episode
     ?manual> state free
   ==>
     =goal> step read
     +manual> isa press-key key "j")

  (p answer-new
     =goal> isa task step decide
     ?retrieval> buffer failure
     ?manual> state free
   ==>
     =goal> step read
     -retrieval>
     +manual> isa press-key key "f"))
