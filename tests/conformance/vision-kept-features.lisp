;; Pins: with :delete-visicon-chunks nil, current outlasts its feature; and chunks are named after their types.
(clear-all)
(define-model vision-kept-features
(sgp :delete-visicon-chunks nil)
(chunk-type task step)
(chunk-type (spot (:include visual-location)))
(chunk-type (dot (:include visual-object)))
(add-visicon-features '(isa (spot dot) screen-x 100 screen-y 10))
(schedule-event 0.15 'delete-all-visicon-features)
(schedule-event 0.15 'add-visicon-features :params '((screen-x 10 screen-y 10) (screen-x 200 screen-y 10)))
(goal-focus (step 1))
(p look =goal> step 1 =visual-location>
 ==> =goal> step 2 +visual> cmd move-attention screen-pos =visual-location !output! (=visual-location))
(p next =goal> step 2 =visual> ==> =goal> step 3 +visual-location> > screen-x current screen-x lowest !output! (=visual))
(p tell =goal> step 3 =visual-location> screen-x =x ==> -goal> !output! (=visual-location =x))
)
