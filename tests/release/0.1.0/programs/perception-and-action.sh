cat > echo.lisp <<'END'
(define-model echo
  (schedule-event 0.5 'add-text-to-exp-window :params '(nil "K" :x 140 :y 140))
  (p look
     =visual-location>
   ==>
     +visual> cmd move-attention screen-pos =visual-location)
  (p type
     =visual> value =letter
   ==>
     +manual> cmd press-key key =letter))
END
cogspan run echo.lisp
