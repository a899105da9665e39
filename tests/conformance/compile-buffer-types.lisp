;; Pins: goal, imaginal, perceptual and motor buffers each compose by their own rules.
(clear-all)
(define-model compile-buffer-types
(sgp :esc t :epl t :nu 3 :imaginal-delay 0.1)
(chunk-type task step key)
(install-device (open-exp-window "w" :visible nil))
(add-text-to-exp-window nil "j" :x 50 :y 50)
(define-chunks (g isa task step 1))
(p find =goal> step 1 ?visual> state free ==> =goal> step 2 +visual-location> screen-x lowest)
(p attend =goal> step 2 =visual-location> ?visual> state free
 ==> =goal> step 3 +visual> cmd move-attention screen-pos =visual-location)
(p note =goal> step 3 =visual> value =v ?imaginal> state free ==> =goal> step 4 +imaginal> key =v)
(p mark =goal> step 4 =imaginal> key =v ==> =goal> step 5 =imaginal> step =v)
(p renew =goal> step 5 =imaginal> step =v ==> +goal> step 6 key =v)
(p press =goal> step 6 key =v ?manual> state free ==> =goal> step 7 +manual> cmd press-key key =v)
(p again =goal> step 7 ==> =goal> step 1)
(goal-focus g)
)
