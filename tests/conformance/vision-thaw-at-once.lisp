;; Pins: a change that waited for a +visual> request is seen before the second production after it.
(clear-all)
(define-model vision-thaw-at-once
(chunk-type task step)
(install-device (open-exp-window "w" :visible nil))
(add-text-to-exp-window nil "a")
(schedule-event 0.03 'add-text-to-exp-window :params '(nil "b" :x 100))
(goal-focus (step 0))
(p look =goal> step 0 =visual-location> ==> =goal> step 1 +visual> cmd move-attention screen-pos =visual-location)
(p at-once =goal> step 1 ==> =goal> step 2)
(p seen =goal> step 2 =visual-location> ==> -goal>)
(p unseen =goal> step 2 ?visual-location> buffer empty ==> -goal>)
(spp at-once :at 0)
)
