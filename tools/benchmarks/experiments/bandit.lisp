;;; A bandit with three buttons, played with the mouse for 100 s. The screen changes during the one run.

(load-act-r-model (merge-pathnames "bandit-model.lisp" *load-truename*))

(defvar *window*)
(defvar *score*)
(defvar *points*)

(defun show-points ()
  (setf *score* (add-text-to-exp-window *window* (princ-to-string *points*) :x 140 :y 40)))

(defun button-clicked (percent)
  (let ((won (if (< (act-r-random 100) percent) 10 0)))
    (incf *points* won)
    (trigger-reward won)
    (remove-items-from-exp-window *window* *score*)
    (show-points)))

(add-act-r-command "bandit-click" 'button-clicked)

(defun person ()
  "The points won."
  (reset)
  (setf *window* (open-exp-window "Bandit" :visible nil)
        *points* 0)
  (loop for color in '(red green blue)
        for percent in '(20 50 80)
        do (add-button-to-exp-window *window* :x (* 3 percent) :y 150 :width 50 :height 50 :color color
                                              :action (list "bandit-click" percent)))
  (show-points)
  (install-device *window*)
  (start-hand-at-mouse)
  (run 100)
  *points*)
