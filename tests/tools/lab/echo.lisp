;; Numbers each item as it is shown, and keys the list back in the direction asked for. Without noise it is
;; perfect; with a threshold and noise it passes the positions that it cannot recall.

(define-model echo
  (sgp :esc t :lf 0.1 :rt -10)

  (chunk-type task list shown next step left)
  (chunk-type memo of place item)
  (define-chunks (task list 1 shown 0))
  (goal-focus task)

  (p look
     =visual-location> kind text
     ?visual> state free
   ==>
     +visual> cmd move-attention screen-pos =visual-location)

  (p note
     =goal> list =list shown =shown next nil
     =visual> value =item - value "forward" - value "backward" - value "ready"
     ?visual> buffer requested
   ==>
     !bind! =place (+ =shown 1)
     =goal> shown =place
     +imaginal> of =list place =place item =item)

  (p store
     =imaginal>
   ==>)

  (p forward
     =goal> shown =shown next nil
     =visual> value "forward"
     ?visual> buffer requested
   ==>
     =goal> next 1 step 1 left =shown)

  (p backward
     =goal> shown =shown next nil
     =visual> value "backward"
     ?visual> buffer requested
   ==>
     =goal> next =shown step -1 left =shown)

  (p recall
     =goal> list =list next =place step =step left =left > left 0
     ?retrieval> state free buffer empty
     ?manual> state free
   ==>
     !bind! =next (+ =place =step)
     !bind! =fewer (- =left 1)
     =goal> next =next left =fewer
     +retrieval> of =list place =place)

  (p answer
     =retrieval> item =item
     ?manual> state free
   ==>
     +manual> cmd press-key key =item)

  (p pass
     ?retrieval> buffer failure
     ?manual> state free
   ==>
     -retrieval>
     +manual> cmd press-key key "space")

  (p finish
     =goal> list =list left 0
     ?retrieval> state free buffer empty
     ?manual> state free
   ==>
     !bind! =following (+ =list 1)
     =goal> list =following shown 0 next nil left nil
     +manual> cmd press-key key "return"))
