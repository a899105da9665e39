;; Pins: a tracked feature keeps both buffers up to date, until it disappears.
(clear-all)
(define-model vision-tracking
(chunk-type task step y)
(add-visicon-features '(isa (visual-location text) screen-x 100 screen-y 100 value (text "x")))
(schedule-event 1 'modify-visicon-features :params '((visicon-id0 screen-y 200)))
(schedule-event 2 'modify-visicon-features :params '((visicon-id0 screen-y 300 value (nil "y"))))
(schedule-event 3 'delete-visicon-features :params '(visicon-id0))
(define-chunks (g isa task step 1 y 0))
(p attend =goal> step 1 =visual-location> ?visual> state free
 ==> =goal> step 2 +visual> cmd move-attention screen-pos =visual-location)
(p track =goal> step 2 =visual> ?visual> state free ==> =goal> step 3 +visual> cmd start-tracking)
(p moved =goal> step 3 y =old =visual-location> screen-y =y - screen-y =old =visual> value =v
 ==> =goal> y =y =visual-location> =visual> !output! (=v =y))
(p lost =goal> step 3 ?visual> state error ==> =goal> step 4)
(goal-focus g)
)
