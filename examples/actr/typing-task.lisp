;;; Shows each letter until the model types it. Load it after cogspan.lisp, or after ACT-R.

(load-act-r-model (merge-pathnames "typing-model.lisp" *load-truename*))

(defun key-pressed (model key)
  (declare (ignore model))
  (format t "~&~a ~d~%" key (get-time))
  (clear-exp-window))

(add-act-r-command "typing-key" 'key-pressed)
(monitor-act-r-command "output-key" "typing-key")
(sgp :seed (3 0))

(dolist (letter (permute-list '("f" "j" "t")))
  (reset)
  (let ((window (open-exp-window "Typing" :visible nil)))
    (install-device window)
    (add-text-to-exp-window window letter :x 125 :y 150)
    (run 5)))
