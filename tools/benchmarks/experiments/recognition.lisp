;;; Recognition memory: 40 words to study, and 80 to judge. The screen changes between runs.

(load-act-r-model (merge-pathnames "recognition-model.lisp" *load-truename*))

(defvar *words* (loop for number below 80 collect (format nil "word~d" number)))
(defvar *key*)

(defun key-pressed (model key)
  (declare (ignore model))
  (setf *key* key))

(add-act-r-command "recognition-key" 'key-pressed)
(monitor-act-r-command "output-key" "recognition-key")

(defun present (window word color)
  (setf *key* nil)
  (clear-exp-window window)
  (add-text-to-exp-window window word :x 125 :y 150 :color color)
  (run-full-time 4)
  *key*)

(defun person ()
  "The number of right answers."
  (reset)
  (let ((window (open-exp-window "Recognition" :visible nil))
        (studied (subseq (permute-list *words*) 0 40)))
    (install-device window)
    (dolist (word studied)
      (present window word 'black))
    (loop for word in (permute-list *words*)
          count (equal (present window word 'red) (if (member word studied :test 'string=) "j" "f")))))
